package dev.belljar.binder;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Generates a dispatch table beside each class of natives, and one index of them, so that a VM needs no reflection. */
@SupportedAnnotationTypes({VmNames.NATIVES_OF, VmNames.NATIVE, VmNames.REPLACES})
public final class NativeBinder extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        NativeReader reader = new NativeReader(processingEnv.getElementUtils(), processingEnv.getTypeUtils());
        List<NativeClass> classes = new ArrayList<>();
        for (Element element : round.getElementsAnnotatedWithAny(annotations.toArray(TypeElement[]::new))) {
            try {
                if (element instanceof TypeElement type) {
                    classes.add(reader.read(type));
                } else if (NativeReader.annotation(requireNonNull(element.getEnclosingElement()), VmNames.NATIVES_OF)
                        .isEmpty()) {
                    throw new BindingException(element, "a native must be in a class marked @NativesOf");
                }
            } catch (BindingException e) {
                processingEnv.getMessager().printError(e.getMessage(), e.element());
            }
        }
        if (!classes.isEmpty()) {
            classes.sort(Comparator.comparing(NativeClass::tableName));
            reportDoubleBindings(classes);
            classes.forEach(natives -> write(natives.tableName(), TableSource.table(natives)));
            write(TableSource.INDEX_NAME, TableSource.index(classes));
        }
        return false;
    }

    private void reportDoubleBindings(List<NativeClass> classes) {
        Map<String, NativeClass> owners = new HashMap<>();
        for (NativeClass natives : classes) {
            for (NativeMethod method : natives.methods()) {
                for (String guestMethod : guestMethods(natives, method)) {
                    NativeClass owner = owners.put(guestMethod + method.replacing(), natives);
                    if (owner != null) {
                        String message = guestMethod + " is already bound in " + owner.element();
                        processingEnv.getMessager().printError(message, method.element());
                    }
                }
            }
        }
    }

    private static List<String> guestMethods(NativeClass natives, NativeMethod method) {
        return natives.jdkClasses().stream()
                .flatMap(jdkClass -> method.guestNames().stream().map(name -> jdkClass + "." + name + method.shape()))
                .toList();
    }

    private void write(String className, String source) {
        try (Writer writer =
                processingEnv.getFiler().createSourceFile(className).openWriter()) {
            writer.write(source);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
