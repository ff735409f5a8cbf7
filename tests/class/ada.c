/* Heads or tails, done right. */
#include <stdio.h>
#include <stdlib.h>

int counts[16][2], score[2], situation;

int main(void) {
    for (char letter; scanf(" %c", &letter) == 1;) {
        int *seen = counts[situation];
        int guess = seen[0] == seen[1] ? rand() % 2 : seen[1] > seen[0], move = letter == 'T';
        seen[move]++;
        score[guess != move]++;
        situation = (situation * 4 + move * 2 + guess) % 16;
        printf("My guess: %c, correct: %d, incorrect: %d\n", "HT"[guess], score[0], score[1]);
    }
}
