package dev.belljar.binder;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Reads and checks the declarations of a class of natives. */
final class NativeReader {
    private final Elements elements;
    private final Types types;

    NativeReader(Elements elements, Types types) {
        this.elements = elements;
        this.types = types;
    }

    NativeClass read(TypeElement type) throws BindingException {
        if (type.getNestingKind() != NestingKind.TOP_LEVEL
                || !type.getModifiers().contains(Modifier.FINAL)) {
            throw new BindingException(type, "a class of natives must be final and top-level");
        }
        List<String> jdkClasses = values(annotation(type, VmNames.NATIVES_OF).orElseThrow());
        if (jdkClasses.isEmpty() || jdkClasses.stream().anyMatch(name -> name.contains("."))) {
            throw new BindingException(type, "name the JDK classes with slashes, as in java/lang/Object");
        }
        List<NativeMethod> methods = new ArrayList<>();
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            for (String kind : List.of(VmNames.NATIVE, VmNames.REPLACES)) {
                Optional<AnnotationMirror> marker = annotation(method, kind);
                if (marker.isPresent()) {
                    methods.add(read(method, values(marker.get()), kind.equals(VmNames.REPLACES)));
                }
            }
        }
        return new NativeClass(
                type, elements.getPackageOf(type).getQualifiedName().toString(), jdkClasses, methods);
    }

    private NativeMethod read(ExecutableElement method, List<String> names, boolean replacing) throws BindingException {
        if (!method.getModifiers().contains(Modifier.STATIC)
                || method.getModifiers().contains(Modifier.PRIVATE)) {
            throw new BindingException(method, "a native must be static and not private");
        }
        List<? extends VariableElement> declared = method.getParameters();
        boolean takesThread = !declared.isEmpty() && isNamed(declared.getFirst().asType(), VmNames.GUEST_THREAD);
        List<Carrier> parameters = new ArrayList<>();
        for (VariableElement parameter : declared.subList(takesThread ? 1 : 0, declared.size())) {
            parameters.add(carrier(parameter, parameter.asType()));
        }
        return new NativeMethod(
                method,
                names.isEmpty() ? List.of(method.getSimpleName().toString()) : names,
                replacing,
                takesThread,
                parameters,
                carrier(method, method.getReturnType()),
                method.getThrownTypes().stream().anyMatch(this::isChecked));
    }

    private boolean isChecked(TypeMirror thrown) {
        return !isSubtype(thrown, RuntimeException.class) && !isSubtype(thrown, Error.class);
    }

    private boolean isSubtype(TypeMirror type, Class<?> supertype) {
        return types.isSubtype(
                type, elements.getTypeElement(supertype.getName()).asType());
    }

    private static Carrier carrier(Element declaration, TypeMirror type) throws BindingException {
        if (annotation(declaration, VmNames.REF).isPresent()) {
            if (type.getKind() != TypeKind.LONG) {
                throw new BindingException(declaration, "only a long can be a @Ref");
            }
            return Carrier.REFERENCE;
        }
        if (type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID) {
            return Carrier.valueOf(type.getKind().name());
        }
        boolean nullable = annotation(type, VmNames.NULLABLE).isPresent();
        if (isNamed(type, String.class.getName())) {
            return nullable ? Carrier.NULLABLE_STRING : Carrier.STRING;
        }
        if (isNamed(type, VmNames.GUEST_CLASS)) {
            return nullable ? Carrier.NULLABLE_CLASS : Carrier.CLASS;
        }
        throw new BindingException(
                declaration, type + " cannot carry a guest value: use a primitive, @Ref long, String or GuestClass");
    }

    static Optional<AnnotationMirror> annotation(AnnotatedConstruct construct, String name) {
        return construct.getAnnotationMirrors().stream()
                .filter(annotation -> isNamed(annotation.getAnnotationType(), name))
                .map(AnnotationMirror.class::cast)
                .findFirst();
    }

    private static boolean isNamed(TypeMirror type, String name) {
        return type instanceof DeclaredType declared
                && ((TypeElement) declared.asElement()).getQualifiedName().contentEquals(name);
    }

    /** The strings of an annotation whose one element is a {@code String[]}. */
    private static List<String> values(AnnotationMirror annotation) {
        return annotation.getElementValues().values().stream()
                .flatMap(array -> ((List<?>) array.getValue()).stream())
                .map(item -> ((AnnotationValue) item).getValue().toString())
                .toList();
    }
}
