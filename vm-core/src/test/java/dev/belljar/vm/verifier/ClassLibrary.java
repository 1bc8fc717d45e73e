package dev.belljar.vm.verifier;

import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.ClassFileException;
import dev.belljar.vm.verifier.TypeHierarchy.LoadedClass;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Runs Belljar's parser and verifier without a VM, over the class files that a host loader can find. */
final class ClassLibrary {
    private final ClassLoader resources;
    private final Map<String, LoadedClass> classes = new HashMap<>();

    ClassLibrary(ClassLoader resources) {
        this.resources = resources;
    }

    record Entry(ClassFile classFile, LoadedClass superclass, Object loader) implements LoadedClass {
        @Override
        public boolean isInSameRuntimePackage(LoadedClass other) {
            return loader == ((Entry) other).loader && packageOf(this).equals(packageOf(other));
        }

        private static String packageOf(LoadedClass type) {
            String name = type.classFile().name();
            return name.substring(0, name.lastIndexOf('/') + 1);
        }
    }

    /** Judges a class as if a new loader, a child of the library's, defined it. */
    Verdict judge(byte[] bytes) {
        return judge(bytes, new Object());
    }

    /** Judges a class that is itself part of the library. */
    Verdict judgeMember(byte[] bytes) {
        return judge(bytes, this);
    }

    private Verdict judge(byte[] bytes, Object loader) {
        Set<String> requested = new HashSet<>();
        try {
            ClassFile file = ClassFile.parse(bytes, false, loader == this);
            LoadedClass self = define(file, loader);
            file.interfaceNames().forEach(this::load);
            Verifier.verify(file, name -> {
                if (name.equals(file.name())) {
                    return loader == this ? classes.computeIfAbsent(name, unused -> self) : self;
                }
                requested.add(name);
                return load(name);
            });
            return new Verdict(Verdict.ACCEPTED, "", requested);
        } catch (ClassFileException refusal) {
            String error = refusal.errorClass();
            return new Verdict(error.substring(error.lastIndexOf('/') + 1), refusal.getMessage(), requested);
        }
    }

    LoadedClass define(ClassFile file, Object loader) {
        return new Entry(file, file.superName() == null ? null : load(file.superName()), loader);
    }

    LoadedClass load(String name) {
        LoadedClass found = classes.get(name);
        if (found == null) {
            found = define(ClassFile.parse(read(name), true, true), this);
            classes.put(name, found);
        }
        return found;
    }

    byte[] read(String name) {
        try (InputStream in = resources.getResourceAsStream(name + ".class")) {
            if (in == null) {
                throw new ClassFileException("java/lang/NoClassDefFoundError", name);
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
