package dev.belljar.binder;

import javax.lang.model.element.Element;

/** A declaration that cannot be bound. It is reported as a compile error at that declaration. */
final class BindingException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient Element element;

    BindingException(Element element, String message) {
        super(message);
        this.element = element;
    }

    Element element() {
        return element;
    }
}
