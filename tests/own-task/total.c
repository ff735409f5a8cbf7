#include <stdio.h>

int main(void) {
    double miles, total = 0;
    FILE *file = fopen("miles.txt", "r");
    while (file && fscanf(file, "%lf", &miles) == 1) total += miles;
    printf("In all, that is %.2f km.\n", total * 1.609344);
}
