package dev.belljar.vm.classfile;

/** One row of an exception table. The range excludes {@code endBci}; a catch type of 0 catches everything. */
public record ExceptionHandler(int startBci, int endBci, int handlerBci, int catchTypeIndex) {
    public boolean covers(int bci) {
        return bci >= startBci && bci < endBci;
    }
}
