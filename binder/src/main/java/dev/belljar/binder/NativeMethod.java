package dev.belljar.binder;

import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** A host method and the guest methods that it serves. */
record NativeMethod(
        ExecutableElement element,
        List<String> guestNames,
        boolean replacing,
        boolean takesThread,
        List<Carrier> parameters,
        Carrier result,
        boolean throwsChecked) {

    String shape() {
        StringBuilder shape = new StringBuilder("(");
        parameters.forEach(parameter -> shape.append(parameter.letter()));
        return shape.append(')').append(result.letter()).toString();
    }

    boolean matchesAnyShape() {
        return parameters.isEmpty() && result == Carrier.VOID;
    }
}
