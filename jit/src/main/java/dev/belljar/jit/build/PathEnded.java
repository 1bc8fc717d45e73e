package dev.belljar.jit.build;

/** Control cannot get past the operation that was being built, which has ended its block. */
final class PathEnded extends RuntimeException {
    private static final long serialVersionUID = 1;

    PathEnded() {
        super(null, null, false, false);
    }
}
