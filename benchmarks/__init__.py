"""Each module times BridgeHand beside something else, in one run, after checking the answers."""
