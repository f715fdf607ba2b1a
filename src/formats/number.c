#include "formats/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <strings.h>

#include "base/text.h"

enum { MOST_DIGITS = 19, MOST_DOUBLE_POWER = 22, MOST_POWER = 27, EXPONENT_CAP = 100000 };

/* All are exact, as is the product of any two in a long double, up to 10^27. */
static const double powers_of_ten[MOST_DOUBLE_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

/* digits x 10^exponent, unless there were too many digits to keep. */
struct decimal {
    uint64_t digits;
    int64_t exponent;
    int64_t count; /* of the digits as written */
};

static inline bool is_digit(char letter)
{
    return (unsigned char)(letter - '0') < 10;
}

static inline const char *scan_digits(const char *text, uint64_t *digits)
{
    uint64_t sum = *digits;
    for (; is_digit(*text); text++)
        sum = 10 * sum + (uint64_t)(*text - '0');
    *digits = sum;
    return text;
}

/* D is Fortran's letter for it. */
static inline const char *scan_exponent(const char *text, int64_t *exponent)
{
    if ((*text | ' ') != 'e' && (*text | ' ') != 'd')
        return text;
    const char *rest = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*rest))
        return text;
    int64_t size = 0;
    for (; is_digit(*rest); rest++)
        size = size < EXPONENT_CAP ? 10 * size + (*rest - '0') : size;
    *exponent += text[1] == '-' ? -size : size;
    return rest;
}

static bool has_too_many_digits(const char *text, int64_t count, char mark)
{
    for (; count > MOST_DIGITS && (*text == '0' || *text == mark); text++)
        count -= *text == '0';
    return count > MOST_DIGITS;
}

/* One operation on exact operands rounds correctly. Rounding that again from long double to double
 * can only go wrong from the very middle between two doubles, which is left to strtod. */
static inline bool round_quickly(struct decimal decimal, double *value)
{
    const int64_t power = llabs(decimal.exponent);
    if (power > MOST_POWER)
        return false;
    if (decimal.digits >> DBL_MANT_DIG == 0 && power <= MOST_DOUBLE_POWER) {
        const double digits = (double)(int64_t)decimal.digits;
        const double scale = powers_of_ten[power];
        *value = decimal.exponent < 0 ? digits / scale : digits * scale;
        return true;
    }
    const long double digits = decimal.digits;
    const long double scale =
        (long double)powers_of_ten[power / 2] * powers_of_ten[power - power / 2];
    const long double wide = decimal.exponent < 0 ? digits / scale : digits * scale;
    *value = (double)wide;
    const long double mirrored = wide + (wide - *value);
    return LDBL_MANT_DIG >= 64 && (wide == *value || mirrored != (double)mirrored);
}

static double round_slowly(const char *text, const char *end)
{
    char *copy = memory_require(strndup(text, end - text));
    for (char *letter = copy; (letter = strpbrk(letter, ",dD"));)
        *letter = *letter == ',' ? '.' : 'e';
    const double value = strtod(copy, NULL);
    free(copy);
    return value;
}

/* Rounds the digits from `text` to `end`, with any exponent after them. */
__attribute__((noinline)) static const char *
finish_number(const char *text, const char *end, char mark, struct decimal decimal, double *size)
{
    end = scan_exponent(end, &decimal.exponent);
    if (has_too_many_digits(text, decimal.count, mark) || !round_quickly(decimal, size))
        *size = round_slowly(text, end);
    return decimal.count > 0 && isfinite(*size) ? end : NULL;
}

/* Returns what follows the number, or NULL. Most are a few digits that fill their field. */
static inline const char *scan_number(const char *text, char mark, double *value)
{
    static const double signs[] = {1, -1};
    const bool is_negative = *text == '-';
    text += is_negative | (*text == '+');
    uint64_t digits = 0;
    const char *point = scan_digits(text, &digits);
    const char *fraction = point + (*point == mark);
    const char *end = scan_digits(fraction, &digits);
    const int64_t count = (point - text) + (end - fraction);
    if (!*end && count > 0 && count <= DBL_DIG) {
        *value = signs[is_negative] * (double)(int64_t)digits / powers_of_ten[end - fraction];
        return end;
    }
    end = finish_number(text, end, mark, (struct decimal){digits, fraction - end, count}, value);
    *value *= signs[is_negative];
    return end;
}

bool number_parse(const char *text, char mark, double *value)
{
    const char *end = scan_number(text, mark, value);
    return end && !*end;
}

bool number_parse_complex(const char *text, char mark, double parts[2])
{
    const bool has_brackets = *text == '(';
    const char *end = scan_number(text + has_brackets, mark, &parts[0]);
    if (end && (*end == '+' || *end == '-')) {
        end = scan_number(end + (end[0] == '+' && end[1] == '-'), mark, &parts[1]);
    } else {
        parts[1] = parts[0];
        parts[0] = 0;
    }
    return end && (*end == 'i' || *end == 'j') && text_equal(end + 1, has_brackets ? ")" : "");
}

bool number_is_missing(const char *text)
{
    static const char *const words[] = {"", "?", "na", "n/a", "#n/a", "nan", "-nan", "null"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if ((*text | ' ') == (*words[i] | ' ') && strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}
