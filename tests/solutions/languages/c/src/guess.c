#include <stdlib.h>

#include "guess.h"

int guess(const int counts[2]) {
    return counts[0] == counts[1] ? rand() % 2 : counts[1] > counts[0];
}
