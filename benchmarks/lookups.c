/* Four table look-ups a hand and nothing else: the floor for any evaluator on this machine. */
#include <stdint.h>

void look_up(const uint64_t *hands, long count, const int8_t *table, int8_t *values) {
    for (long n = 0; n < count; n++) {
        uint64_t bits = hands[n];
        values[n] = table[bits & 0x1fff] + table[bits >> 13 & 0x1fff] + table[bits >> 26 & 0x1fff] + table[bits >> 39];
    }
}
