package dev.belljar.vm.diagnostics;

/** A question about something that is not there. */
final class InspectionFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    InspectionFailure(String message) {
        super(message);
    }
}
