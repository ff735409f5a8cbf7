/* Heads or tails, by someone who forgot the coin. */
#include <stdio.h>

int main(void) {
    int lead[4][4] = {{0}}, moves = 0, guesses = 0, hits = 0;
    char line[9];
    for (int round = 1; fgets(line, sizeof line, stdin); round++) {
        int guess = lead[moves][guesses] > 0, move = line[0] == 'T';
        lead[moves][guesses] += move ? 1 : -1;
        hits += guess == move;
        moves = moves % 2 * 2 + move, guesses = guesses % 2 * 2 + guess;
        printf("%c %d %d\n", guess ? 'T' : 'H', hits, round - hits);
    }
}
