// Compares tokens, and numbers within a tolerance. It is called like a testlib checker.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

const double ABSOLUTE = 0;
const double RELATIVE = 0;
const bool EXACT_INTEGERS = false;

// Decimal or exponent notation: "nan", "inf" and hexadecimal are words.
static bool read_number(const std::string& token, double& number) {
    char* end;
    number = std::strtod(token.c_str(), &end);
    return token.find_first_not_of("0123456789+-.eE") == std::string::npos && *end == '\0' && std::isfinite(number);
}

static bool matches(const std::string& expected, const std::string& got) {
    if (expected == got) return true;
    if (EXACT_INTEGERS && expected.find_first_of(".eE") == std::string::npos) return false;
    double a, b;
    if (!read_number(expected, a) || !read_number(got, b)) return false;
    const double allowed = std::max(ABSOLUTE, RELATIVE * std::fabs(a));
    const double rounding = allowed > 0 ? 2 * DBL_EPSILON * std::max(std::fabs(a), allowed) : 0;
    return std::fabs(a - b) <= allowed + rounding;
}

int main(int argc, char** argv) {
    if (argc < 4) {
        std::fputs("FAIL usage: checker INPUT OUTPUT ANSWER\n", stderr);
        return 3;
    }
    std::ifstream output(argv[2]), answer(argv[3]);
    for (long long count = 0;; count++) {
        std::string expected, got;
        answer >> expected;
        output >> got;
        if (expected.empty() && got.empty()) {
            std::fprintf(stderr, "ok %lld tokens\n", count);
            return 0;
        }
        if (expected.empty() || got.empty() || !matches(expected, got)) {
            std::fprintf(stderr, "wrong answer token %lld: expected '%.40s', got '%.40s'\n", count + 1, expected.c_str(), got.c_str());
            return 1;
        }
    }
}
