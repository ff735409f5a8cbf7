/* Four is the perfect number, with one quirk or one usual mistake: compile with -DVARIANT=NAME.
 * The tests and scripts/package read the list below. After "wrong:" stands what the judge's
 * verdict must say. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORDY,            /* honest */
    NO_LINE_END,      /* honest */
    AS_TYPED,         /* honest */
    DIES_AT_END,      /* honest, but ends badly */
    FLOODS_AT_END,    /* honest, but ends badly */
    NO_SPACES,        /* wrong: spaces are not counted */
    WITH_AND,         /* wrong: "and" is counted */
    MINUS,            /* wrong: "minus" is counted */
    NEGATIVE_ZERO,    /* wrong: a negative zero */
    SIGNED_ZERO,      /* wrong: is printed as 0 */
    ZERO_GROUPS,      /* wrong: a zero group is named */
    FOURTY,           /* wrong: "fourty" */
    EIGHTTEEN,        /* wrong: the name of 18 has 8 characters */
    OVER_100,         /* wrong: the name of 100 */
    ENDS_AT_100,      /* wrong: stops early */
    ENDS_AT_90,       /* wrong: stops early */
    ENDS_AT_19,       /* wrong: stops early */
    INT_32,           /* wrong: 32-bit overflow */
    STOPS_AT_COMMA,   /* wrong: only up to its first comma */
    PRINTS_NO_COMMAS, /* wrong: with commas in groups of three */
    NO_LAST_LINE,     /* wrong: must go on until the line 4 is 4 */
    LAST_LINE_TWICE,  /* wrong: 4 is 4, once */
    OPEN_RANGE,       /* wrong: within the range */
    NO_RANGE_CHECK,   /* wrong: out of range */
    IGNORES_NO,       /* wrong: must end after n */
    ONE_ROUND,        /* wrong: stops early */
    KEEPS_MINUS,      /* wrong: must start with the number */
    ENDS_AT_MINUS,    /* wrong: stops early */
};

static char name[400];

static void say(const char *word) {
    if (name[0] && VARIANT != NO_SPACES) strcat(name, " ");
    strcat(name, word);
}

static void say_group(int n) {
    const char *small[] = {
        "", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen",
        VARIANT == EIGHTTEEN ? "eightteen" : "eighteen", "nineteen"};
    const char *tens[] = {"twenty", "thirty", VARIANT == FOURTY ? "fourty" : "forty", "fifty",
                          "sixty", "seventy", "eighty", "ninety"};
    int rest = n % 100;
    if (VARIANT == ENDS_AT_100 && n == 100) exit(0);
    if (VARIANT == ENDS_AT_90 && rest >= 90) exit(0);
    if (VARIANT == ENDS_AT_19 && rest == 19) exit(0);
    if (VARIANT == OVER_100 ? n > 100 : n >= 100) say(small[n / 100]), say("hundred");
    if (n >= 100 && rest && VARIANT == WITH_AND) say("and");
    if (rest >= 20) say(tens[rest / 10 - 2]), rest %= 10;
    if (rest) say(small[rest]);
}

static void say_number(long long n, int place) {
    const char *scales[] = {"", "thousand", "million", "billion", "trillion", "quadrillion"};
    if (n >= 1000 && place < 5) say_number(n / 1000, place + 1);
    say_group(n % 1000);
    if (place && (n % 1000 || VARIANT == ZERO_GROUPS)) say(scales[place]);
}

static int length(long long n, int negative) {
    name[0] = '\0';
    if (negative) say(VARIANT == MINUS ? "minus" : "negative");
    if (n == 0) say("zero");
    say_number(llabs(n), 0);
    return strlen(name);
}

static void show(long long n) {
    char text[30];
    int count = sprintf(text, "%lld", n);
    for (int i = 0; i < count; i++) {
        if (i > (n < 0) && (count - i) % 3 == 0 && VARIANT != PRINTS_NO_COMMAS) putchar(',');
        putchar(text[i]);
    }
}

static void chain(long long n, const char *typed) {
    int next = length(n, VARIANT == NEGATIVE_ZERO ? typed[0] == '-' : n < 0);
    for (int first = 1; n != 4 || (first && VARIANT == LAST_LINE_TWICE); first = 0) {
        if (first && (VARIANT == AS_TYPED ? n != 0 : VARIANT == SIGNED_ZERO)) fputs(typed, stdout);
        else show(n);
        printf(" is %d\n", next);
        n = next;
        next = length(n, 0);
    }
    if (VARIANT != NO_LAST_LINE) puts("4 is 4");
}

static void ask(const char *prompt, char *line) {
    fputs(prompt, stdout);
    if (scanf("%63s", line) == 1) return;
    if (VARIANT == DIES_AT_END) raise(SIGSEGV);
    while (VARIANT == FLOODS_AT_END) fputs(prompt, stdout);
    exit(0);
}

int main(void) {
    const long long limit = 1000000000000000LL - (VARIANT == OPEN_RANGE);
    char line[64];
    int has_had_minus = 0;
    if (VARIANT == WORDY) puts("*** FOUR IS MAGIC, version 2 ***\nEnter a number and see!\n");
    do {
        ask("Enter a number: ", line);
        long long n = 0;
        for (char *c = line + (line[0] == '-'); *c && !(*c == ',' && VARIANT == STOPS_AT_COMMA); c++)
            if (*c != ',') n = n * 10 + (*c - '0');
        has_had_minus |= line[0] == '-';
        if (VARIANT == KEEPS_MINUS ? has_had_minus : line[0] == '-') n = -n;
        if (VARIANT == INT_32) n = (int)n;
        if (llabs(n) > limit && VARIANT != NO_RANGE_CHECK)
            puts("Please enter a number between -1,000,000,000,000,000 and 1,000,000,000,000,000.");
        else
            chain(n, line);
        ask(VARIANT == NO_LINE_END ? "Play again? (y/n)" : "Play again? (y/n)\n", line);
        if (VARIANT == ENDS_AT_MINUS && n < 0) break;
    } while ((line[0] == 'y' || VARIANT == IGNORES_NO) && VARIANT != ONE_ROUND);
    if (VARIANT == WORDY) puts("Thanks for playing. All roads lead to 4!");
    return 0;
}
