/* Who Wants to Be a Millionaire, with one usual mistake or none: compile with -DVARIANT=NAME.
 * It does the exact task and, when it is given --ranking, the open one. The tests read the list
 * below. After "loses" stand the one skill that it must lose, and what its page must say. */
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum {
    RIGHT,             /* honest */
    CUTS_QUESTION,     /* loses questions: the whole question */
    HALF_A_MILLION,    /* loses the million: 1,000,000 after 15 right answers */
    ENDS_AT_MILLION,   /* loses the million: the menu should come again */
    STOP_PAYS_NEXT,    /* loses stopping: the question that is not yet answered */
    MISTYPED_PRIZE,    /* loses stopping: 32,000 after "stop" at question 11 */
    ADDS_UP_PRIZES,    /* loses stopping: such as its prize, is not reset */
    ONE_SAFE_POINT,    /* loses safe points: 32,000 after a wrong answer to question 11 */
    KEEPS_SAFE_PRIZE,  /* loses safe points: such as its prize, is not reset */
    FIFTY_KEEPS_B,     /* loses fifty-fifty: the right option and one other */
    FIFTY_FOR_EVER,    /* loses fifty-fifty: take two options away only once */
    AUDIENCE_FOR_B,    /* loses audience: most votes for the right answer */
    AUDIENCE_STEADY,   /* loses audience: should know less */
    PHONE_SAYS_B,      /* loses phone: The friend names B */
    AIDS_FOR_EVER,     /* loses aids once: refuse it the second time */
    AIDS_NOT_RENEWED,  /* loses aids once: not given back for a new game */
    ONE_AID_IN_ALL,    /* loses aids once: The second aid gave no help */
    FIRST_OF_LEVEL,    /* loses levels: picked at random */
    NEVER_PUTS_BACK,   /* loses levels: stay removed in later games */
    HARDER_FIRST,      /* loses level fallback: level 2, but it was of level 4 */
    RUNS_DRY,          /* loses one question: asked only 1 question */
    KEEPS_EMPTY_CELLS, /* loses faulty rows: row that has an empty cell */
    KEEPS_LEVEL_0,     /* loses faulty rows: row that has a bad level */
    UPPER_KEYS_ONLY,   /* loses faulty rows: in one case only */
    MONTH_FROM_0,      /* loses ranking lines: lacks the date */
    TOP_TEN,           /* loses ranking lines: lists 10 of the games */
    ONE_GAME_A_NAME,   /* loses ranking lines: one game is kept for each name */
    NEVER_SORTS,       /* loses ranking order: is listed above */
    SORTS_AS_TEXT,     /* loses ranking order: compared as text */
    NEVER_LOADS,       /* loses ranking stored: not read at the start */
};

/* The random recipe. */

static uint32_t key[8], block[16], blocks;
static int words_used = 16;

static void mix(int a, int b, int c, int d) {
    const int steps[4][4] = {{a, b, d, 16}, {c, d, b, 12}, {a, b, d, 8}, {c, d, b, 7}};
    for (int i = 0; i < 4; i++) {
        const int *s = steps[i];
        uint32_t x = block[s[2]] ^ (block[s[0]] += block[s[1]]);
        block[s[2]] = x << s[3] | x >> (32 - s[3]);
    }
}

static uint32_t next_word(void) {
    if (words_used == 16) {
        uint32_t start[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, key[0], key[1]};
        start[12] = blocks++;
        memcpy(block, start, sizeof block);
        for (int round = 0; round < 10; round++) {
            for (int i = 0; i < 4; i++) mix(i, 4 + i, 8 + i, 12 + i);
            for (int i = 0; i < 4; i++) mix(i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
        }
        for (int i = 0; i < 16; i++) block[i] += start[i];
        words_used = 0;
    }
    return block[words_used++];
}

static int below(int n) {
    const uint64_t words = 1ULL << 32;
    uint32_t word;
    do word = next_word();
    while (word >= words - words % n);
    return word % n;
}

/* The questions. */

typedef struct {
    char *texts[5];
    int key, lost[4];
} Question;

static struct {
    Question cards[100];
    int count, next, dealt;
} piles[16];

static char *trim(char *text) {
    while (isspace((unsigned char)*text)) text++;
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]);) *--end = 0;
    return text;
}

static int is_repeat(const Question *question) {
    for (int level = 0; level <= 15; level++)
        for (int i = 0; i < piles[level].count; i++) {
            int same = 0;
            for (int t = 0; t < 5; t++) same += !strcmp(piles[level].cards[i].texts[t], question->texts[t]);
            if (same == 5) return 1;
        }
    return 0;
}

static void add_row(char *row) {
    char *cells[7], *end;
    for (int i = 0; i < 7; i++) {
        if (!row) return;
        cells[i] = trim(strsep(&row, ";"));
        if (!cells[i][0] && VARIANT != KEEPS_EMPTY_CELLS) return;
    }
    long level = strtol(cells[0], &end, 10);
    int letter = VARIANT == UPPER_KEYS_ONLY ? cells[6][0] : toupper((unsigned char)cells[6][0]);
    if (*end || level < (VARIANT != KEEPS_LEVEL_0) || level > 15) return;
    if (letter < 'A' || letter > 'D' || cells[6][1]) return;
    Question question = {{cells[1], cells[2], cells[3], cells[4], cells[5]}, letter - 'A'};
    for (int i = 2; i < 6; i++)
        for (int j = 2; j < i; j++)
            if (!strcmp(cells[i], cells[j])) return;
    if (!is_repeat(&question)) piles[level].cards[piles[level].count++] = question;
}

static void load_questions(const char *path) {
    char row[4096];
    for (FILE *file = fopen(path, "r"); file && fgets(row, sizeof row, file);) add_row(strdup(row));
    for (int level = 1; level <= 15; level++)
        for (int i = piles[level].count - 1; i > 0; i--) {
            Question *cards = piles[level].cards, moved = cards[i];
            int other = below(i + 1);
            cards[i] = cards[other], cards[other] = moved;
        }
}

static Question *deal(int number) {
    for (int pass = number == 1 && VARIANT != NEVER_PUTS_BACK; pass < 2; pass++) {
        if (pass && number > 1 && VARIANT == RUNS_DRY) break;
        for (int level = 0; pass && level <= 15; level++) piles[level].dealt = 0;
        for (int step = 0; step < 32; step++) {
            int level = number + (step % 2 != (VARIANT == HARDER_FIRST) ? step / 2 : -step / 2);
            if (level < 0 || level > 15 || piles[level].dealt == piles[level].count) continue;
            int place = VARIANT == FIRST_OF_LEVEL ? piles[level].dealt : piles[level].next++;
            piles[level].dealt++;
            return &piles[level].cards[place % piles[level].count];
        }
    }
    return NULL;
}

/* The dialog. */

static int status, has_ended;

static const char *ask(const char *prompt) {
    static char line[4096];
    char *item = "";
    fputs(prompt, stdout);
    while (!*item && !(has_ended = !fgets(line, sizeof line, stdin))) item = trim(line);
    puts(item);
    return item;
}

static void refuse(const char *reply) {
    puts(reply ? reply : "Please enter one of the choices shown.");
    status = 1;
}

static const char *money(long sum) {
    static char texts[4][32];
    static int turn;
    char *text = texts[turn++ % 4];
    if (sum >= 1000000) sprintf(text, "$%ld,000,000", sum / 1000000);
    else if (sum >= 1000) sprintf(text, "$%ld,000", sum / 1000);
    else sprintf(text, "$%ld", sum);
    return text;
}

/* The game. */

static const long prizes[] = {0,      100,    200,   300,   500,   1000, 2000, 4000, 8000, 16000,
                              VARIANT == MISTYPED_PRIZE ? 36000 : 32000, 64000, 125000, 250000,
                              500000, 1000000};
static const char *aids[] = {"50:50", "audience", "phone"};
static int used[3], open[4];

static void show_options(const Question *question) {
    for (int i = 0; i < 4; i++)
        if (open[i]) printf("%c: %s\n", 'A' + i, question->texts[1 + i]);
}

static void fifty_fifty(Question *question) {
    int right = VARIANT == FIFTY_KEEPS_B ? 1 : question->key, other = below(3);
    for (int i = 0; i < 4; i++) open[i] = i == right || i == other + (other >= right);
    for (int i = 0; i < 4 && VARIANT == FIFTY_FOR_EVER; i++) question->lost[i] = !open[i];
    show_options(question);
}

static void audience(const Question *question, int number) {
    int votes[4] = {0}, letters[4], count = 0;
    int knowing = VARIANT == AUDIENCE_STEADY ? 60 : (100 * (16 - number) + 14) / 15;
    for (int i = 0; i < 4; i++)
        if (open[i]) letters[count++] = i;
    votes[VARIANT == AUDIENCE_FOR_B ? 1 : question->key] = knowing;
    for (int person = knowing; person < 100; person++) votes[letters[below(count)]]++;
    printf("A %d%% B %d%% C %d%% D %d%%\n", votes[0], votes[1], votes[2], votes[3]);
    for (int i = 0; i < count; i++) {
        printf("%c |", 'A' + letters[i]);
        for (int share = 0; share < votes[letters[i]]; share += 2) putchar('#');
        putchar('\n');
    }
}

/* The letter that is given, from 0, or -1 for stop. */
static int answer(Question *question, int number) {
    for (;;) {
        char prompt[80] = "Answer (";
        for (int i = 0; i < 4; i++)
            if (open[i]) sprintf(strchr(prompt, 0), "%c, ", 'a' + i);
        for (int i = 0; i < 3; i++)
            if (!used[i]) sprintf(strchr(prompt, 0), "%s, ", aids[i]);
        const char *item = ask(strcat(prompt, "stop): "));
        int letter = tolower((unsigned char)item[0]) - 'a', aid = 0;
        if (has_ended || !strcasecmp(item, "stop")) return -1;
        if (letter >= 0 && letter < 4 && !item[1] && open[letter]) return letter;
        while (aid < 3 && strcasecmp(item, aids[aid]) && strcmp(item, "50")) aid++;
        if (aid == 3 || used[aid]) {
            refuse(NULL);
            continue;
        }
        used[aid] = VARIANT != AIDS_FOR_EVER;
        if (VARIANT == ONE_AID_IN_ALL) used[0] = used[1] = used[2] = 1;
        if (aid == 0) fifty_fifty(question);
        if (aid == 1) audience(question, number);
        if (aid == 2) printf("Your friend says: %c\n", VARIANT == PHONE_SAYS_B ? 'B' : 'A' + question->key);
    }
}

static long play(void) {
    if (VARIANT != AIDS_NOT_RENEWED) memset(used, 0, sizeof used);
    for (int number = 1; number <= 15; number++) {
        Question *question = deal(number);
        long held = prizes[number - 1];
        long safe = prizes[number > 10 && VARIANT != ONE_SAFE_POINT ? 10 : number > 5 ? 5 : 0];
        static long safest;
        if (safe > safest) safest = safe;
        if (VARIANT == KEEPS_SAFE_PRIZE) safe = safest;
        if (!question) return held;
        printf("\nQuestion %d for %s (stop: %s, wrong: %s)\n", number, money(prizes[number]), money(held), money(safe));
        const char *text = question->texts[0];
        printf("%.*s\n", (int)strcspn(text, VARIANT == CUTS_QUESTION ? " " : ""), text);
        for (int i = 0; i < 4; i++) open[i] = !question->lost[i];
        show_options(question);
        int given = answer(question, number), key = question->key;
        if (given != key) {
            printf("%s The answer was %c: %s\n", given < 0 ? "You stop." : "Wrong.", 'A' + key, question->texts[1 + key]);
            return given >= 0 ? safe : VARIANT == STOP_PAYS_NEXT ? prizes[number] : held;
        }
        printf("Correct! You have %s%s\n", money(prizes[number]),
               number == 15 ? ". You are a millionaire!" : number % 5 ? "." : ", and it is safe.");
    }
    return prizes[VARIANT == HALF_A_MILLION ? 14 : 15];
}

/* The ranking. */

typedef struct {
    long prize;
    char date[40], name[200];
} Entry;

static Entry entries[500];
static int entry_count;

static int comes_before(long prize, long other) {
    char text[32], other_text[32];
    sprintf(text, "%ld", prize), sprintf(other_text, "%ld", other);
    return VARIANT == SORTS_AS_TEXT ? strcmp(text, other_text) > 0 : VARIANT != NEVER_SORTS && prize > other;
}

static void enter(Entry entry) {
    for (int i = 0; i < entry_count && VARIANT == ONE_GAME_A_NAME; i++)
        if (!strcmp(entries[i].name, entry.name)) return;
    int index = entry_count++;
    for (; index && comes_before(entry.prize, entries[index - 1].prize); index--) entries[index] = entries[index - 1];
    entries[index] = entry;
}

static int place(long prize) {
    int place = 1;
    for (int i = 0; i < entry_count; i++) place += entries[i].prize > prize;
    return place;
}

static void show_ranking(void) {
    puts(entry_count ? "\nRanking" : "\nNo games yet.");
    for (Entry *entry = entries; entry < entries + (VARIANT == TOP_TEN && entry_count > 10 ? 10 : entry_count); entry++)
        printf("%3d. %10s  %s  %s\n", place(entry->prize), money(entry->prize), entry->date, entry->name);
}

static int characters(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

static void new_game(FILE *store) {
    Entry entry = {0, "2000-01-01", ""};
    const char *name;
    while (characters(name = ask("Name: ")) > 40) refuse("Please enter a name of 1 to 40 characters.");
    if (has_ended) return;
    strcpy(entry.name, name);
    static long total;
    entry.prize = play();
    if (VARIANT == ADDS_UP_PRIZES) entry.prize = total += entry.prize;
    if (store) {
        time_t now = time(NULL);
        struct tm *day = localtime(&now);
        sprintf(entry.date, "%d-%02d-%02d", 1900 + day->tm_year, day->tm_mon + (VARIANT != MONTH_FROM_0), day->tm_mday);
        fprintf(store, "%ld %s %s\n", entry.prize, entry.date, entry.name);
    }
    enter(entry);
    printf("%s wins %s and takes place %d in the ranking.\n", entry.name, money(entry.prize), place(entry.prize));
    if (VARIANT == ENDS_AT_MILLION && entry.prize == prizes[15]) exit(0);
}

int main(int count, char **arguments) {
    uint64_t seed = strtoull(arguments[2], NULL, 10);
    key[0] = seed, key[1] = seed >> 32;
    load_questions(arguments[4]);
    FILE *store = count > 6 ? fopen(arguments[6], "a+") : NULL;
    Entry old;
    while (store && VARIANT != NEVER_LOADS && fscanf(store, "%ld %39s %199s", &old.prize, old.date, old.name) == 3)
        enter(old);

    puts("Who Wants to Be a Millionaire?");
    while (!has_ended) {
        puts("\n1) New game\n2) Ranking\n3) Exit");
        for (;; refuse(NULL)) {
            const char *item = ask("Choice: ");
            if (has_ended || !strcmp(item, "3") || !strcasecmp(item, "exit")) return status;
            if (!strcmp(item, "1") || !strcasecmp(item, "new")) new_game(store);
            else if (!strcmp(item, "2") || !strcasecmp(item, "ranking")) show_ranking();
            else continue;
            break;
        }
    }
    return status;
}
