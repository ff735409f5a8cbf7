#include <stdio.h>

#include "guess.h"

int main(void) {
    static int counts[16][2], score[2], situation;
    for (char new[9];;) {
        /* This crashes at the end of input. */
        int move = fgets(new, sizeof new, stdin)[0] == 'T', side = guess(counts[situation]);
        counts[situation][move]++;
        score[side != move]++;
        situation = (situation * 4 + move * 2 + side) % 16;
        printf("%c %d %d\n", "HT"[side], score[0], score[1]);
    }
}
