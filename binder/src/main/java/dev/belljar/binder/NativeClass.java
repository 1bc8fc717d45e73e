package dev.belljar.binder;

import java.util.List;
import javax.lang.model.element.TypeElement;

/** A class of natives and the JDK classes that it serves. */
record NativeClass(TypeElement element, String packageName, List<String> jdkClasses, List<NativeMethod> methods) {
    String tableSimpleName() {
        return element.getSimpleName() + "Table";
    }

    String tableName() {
        return packageName + "." + tableSimpleName();
    }
}
