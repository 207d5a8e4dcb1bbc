package dev.reprise.suite;

/** Why a program did not pass. */
final class Failure extends RuntimeException {
    Failure(String message) {
        super(message);
    }
}
