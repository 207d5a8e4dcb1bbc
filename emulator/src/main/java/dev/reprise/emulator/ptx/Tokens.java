package dev.reprise.emulator.ptx;

import dev.reprise.cuda.DriverException;
import dev.reprise.emulator.base.Result;

/** Splits PTX into words, strings and punctuation, one token ahead. The end is the empty token. */
final class Tokens {
    private final String text;
    private int at;
    private int line = 1;
    private String token = "";

    Tokens(String text) {
        this.text = text;
        next();
    }

    String peek() {
        return token;
    }

    int line() {
        return line;
    }

    boolean atEnd() {
        return token.isEmpty();
    }

    boolean atDirective() {
        return token.startsWith(".");
    }

    boolean atNumber() {
        return !atEnd() && Character.isDigit(token.charAt(0));
    }

    String next() {
        String current = token;
        if (current.isEmpty() && at > 0) {
            throw error("more text");
        }
        skipSpace();
        int start = at;
        if (at < text.length()) {
            scan();
        }
        token = text.substring(start, at);
        return current;
    }

    boolean accept(String expected) {
        boolean found = token.equals(expected);
        if (found) {
            next();
        }
        return found;
    }

    void expect(String expected) {
        if (!accept(expected)) {
            throw error("'" + expected + "'");
        }
    }

    String name() {
        if (atEnd() || atDirective() || atNumber() || !isWordPart(token.charAt(0))) {
            throw error("a name");
        }
        return next();
    }

    long integer() {
        boolean negative = accept("-");
        String digits = token.endsWith("U") ? token.substring(0, token.length() - 1) : token;
        char kind = digits.length() > 1 && digits.charAt(0) == '0' ? Character.toLowerCase(digits.charAt(1)) : 'd';
        try {
            long value =
                    switch (kind) {
                        case 'x' -> Long.parseUnsignedLong(digits.substring(2), 16);
                        case 'b' -> Long.parseUnsignedLong(digits.substring(2), 2);
                        case 'd' -> Long.parseUnsignedLong(digits);
                        default -> Long.parseUnsignedLong(digits, 8);
                    };
            next();
            return negative ? -value : value;
        } catch (NumberFormatException e) {
            throw error("an integer");
        }
    }

    /** Skips the current token and the rest of its line. */
    void skipLine() {
        skipTo("\n");
        next();
    }

    void skipPast(String last) {
        while (!accept(last)) {
            next();
        }
    }

    DriverException error(String expected) {
        return Result.INVALID_PTX.because("line " + line + ": expected " + expected + ", found '" + token + "'");
    }

    private void scan() {
        char first = text.charAt(at++);
        if (first == '"') {
            skipTo("\"");
            at = Math.min(at + 1, text.length());
        } else if (first == '.' || isWordPart(first)) {
            boolean decimal = false;
            while (at < text.length()) {
                char c = text.charAt(at);
                decimal |= c == '.' && Character.isDigit(first);
                boolean exponentSign =
                        decimal && (c == '-' || c == '+') && Character.toLowerCase(text.charAt(at - 1)) == 'e';
                // An opcode keeps its modifiers, but directives may touch, as in ".reg.b32".
                if (isWordPart(c) || (c == '.' && first != '.') || exponentSign) {
                    at++;
                } else if (text.startsWith("::", at)) {
                    at += 2;
                } else {
                    return;
                }
            }
        }
    }

    private void skipSpace() {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c <= ' ') {
                line += c == '\n' ? 1 : 0;
                at++;
            } else if (text.startsWith("//", at)) {
                skipTo("\n");
            } else if (text.startsWith("/*", at)) {
                skipTo("*/");
                at = Math.min(at + 2, text.length());
            } else {
                return;
            }
        }
    }

    private void skipTo(String end) {
        while (at < text.length() && !text.startsWith(end, at)) {
            line += text.charAt(at++) == '\n' ? 1 : 0;
        }
    }

    private static boolean isWordPart(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '%';
    }
}
