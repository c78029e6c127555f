/* The stream's protocol in plain C, as a yardstick. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int card_of(const char *word) {
    static const char faces[] = "23456789?JQKA", suits[] = "CDHS";
    size_t size = strlen(word);
    const char *face = strchr(faces, word[0]), *suit = strchr(suits, word[size - 1]);
    if (suit && size == 3 && word[0] == '1' && word[1] == '0') return 13 * (suit - suits) + 8;
    if (suit && size == 2 && face && *face != '?') return 13 * (suit - suits) + (face - faces);
    return -1;
}

static int points_of(unsigned long long bits) {
    int points = 0, aces = 0, others = 0;
    for (int suit = 0; suit < 4; suit++, bits >>= 13) {
        int length = __builtin_popcount(bits & 0x1fff);
        int ace = bits >> 12 & 1, king = bits >> 11 & 1, queen = bits >> 10 & 1, jack = bits >> 9 & 1;
        points += 4 * ace + 3 * king + 2 * queen + jack + (length > 4 ? length - 4 : length < 3 ? 3 - length : 0);
        aces += ace;
        others += king + queen + jack;
    }
    return points + (aces == 4) - (aces == 0) - (others == 1);
}

int main(void) {
    char *line = NULL;
    size_t room = 0;
    long hands = 0, cards = 0;
    int malformed = 0, repeated = 0;
    unsigned long long bits = 0;
    while (getline(&line, &room, stdin) > 0) {
        if (strcmp(line, ".\n") == 0) {
            hands++;
            if (malformed) puts("BAD FORMAT");
            else if (cards != 13) puts("WRONG NUMBER OF CARDS");
            else if (repeated) puts("DUPLICATE CARDS");
            else printf("HAND %ld TOTAL POINTS %d\n", hands, points_of(bits));
            cards = malformed = repeated = bits = 0;
            continue;
        }
        for (char *word = strtok(line, ", \n"); word; word = strtok(NULL, ", \n"), cards++) {
            int card = card_of(word);
            if (card < 0) malformed = 1;
            else if (bits >> card & 1) repeated = 1;
            else bits |= 1ULL << card;
        }
    }
    free(line);
    return 0;
}
