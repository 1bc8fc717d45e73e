package dev.belljar.vm.metadata;

import dev.belljar.vm.classfile.AccessFlags;
import dev.belljar.vm.classfile.ClassFile;
import dev.belljar.vm.classfile.FieldInfo;
import dev.belljar.vm.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields and methods that one class declares, with lookup by name. Threads may race to build its indexes. */
public final class Members {
    private final GuestClass owner;
    private final List<GuestField> fields;
    private final int declaredFieldCount;
    private final List<GuestMethod> methods;
    private volatile @Nullable Map<String, List<GuestMethod>> methodsByName;
    private volatile @Nullable Map<String, GuestField> fieldsByName;
    private @Nullable Map<String, GuestMethod> synthetic;

    Members(GuestClass owner, @Nullable ClassFile file) {
        this.owner = owner;
        List<FieldInfo> fieldInfos = file == null ? List.of() : file.fields();
        List<MethodInfo> methodInfos = file == null ? List.of() : file.methods();
        declaredFieldCount = fieldInfos.size();
        fields = new ArrayList<>(declaredFieldCount);
        for (int i = 0; i < declaredFieldCount; i++) {
            FieldInfo info = fieldInfos.get(i);
            fields.add(new GuestField(owner, info, info.name(), info.descriptor(), info.accessFlags()));
        }
        if (owner.loader().isBoot()) {
            for (String name : InjectedFields.of(owner.name())) {
                fields.add(new GuestField(owner, null, name, InjectedFields.descriptorOf(name), AccessFlags.PRIVATE));
            }
        }
        methods = new ArrayList<>(methodInfos.size());
        for (int i = 0; i < methodInfos.size(); i++) {
            methods.add(new GuestMethod(owner, methodInfos.get(i), null));
        }
    }

    /** In the order of the class file. */
    public List<GuestField> fields() {
        return fields.subList(0, declaredFieldCount);
    }

    /** The declared fields, then the injected ones. */
    public List<GuestField> allFields() {
        return fields;
    }

    /** In the order of the class file. */
    public List<GuestMethod> methods() {
        return methods;
    }

    /** The first field of this name. */
    public @Nullable GuestField field(String name) {
        Map<String, GuestField> index = fieldsByName;
        if (index == null) {
            index = HashMap.newHashMap(fields.size());
            for (int i = 0; i < fields.size(); i++) {
                index.putIfAbsent(fields.get(i).name(), fields.get(i));
            }
            fieldsByName = index;
        }
        return index.get(name);
    }

    public @Nullable GuestField field(String name, String descriptor) {
        GuestField first = field(name);
        if (first == null || first.descriptor().equals(descriptor)) {
            return first;
        }
        for (GuestField field : fields) {
            if (field.name().equals(name) && field.descriptor().equals(descriptor)) {
                return field;
            }
        }
        return null;
    }

    public List<GuestMethod> methodsNamed(String name) {
        Map<String, List<GuestMethod>> index = methodsByName;
        if (index == null) {
            index = HashMap.newHashMap(methods.size());
            for (int i = 0; i < methods.size(); i++) {
                GuestMethod method = methods.get(i);
                List<GuestMethod> overloads = index.get(method.name());
                if (overloads == null) {
                    overloads = new ArrayList<>(1);
                    index.put(method.name(), overloads);
                }
                overloads.add(method);
            }
            methodsByName = index;
        }
        List<GuestMethod> overloads = index.get(name);
        return overloads == null ? List.of() : overloads;
    }

    public @Nullable GuestMethod method(String name, String descriptor) {
        List<GuestMethod> overloads = methodsNamed(name);
        for (int i = 0; i < overloads.size(); i++) {
            if (overloads.get(i).descriptor().equals(descriptor)) {
                return overloads.get(i);
            }
        }
        return null;
    }

    /**
     * A method that this class has without declaring it: a signature-polymorphic one at a given descriptor, or an
     * interface's stand-in for one that it inherits, which lets a dispatch table demand this interface of the receiver.
     */
    public synchronized GuestMethod synthesize(GuestMethod original, String descriptor) {
        if (synthetic == null) {
            synthetic = new HashMap<>();
        }
        String key = original.name().concat(descriptor);
        GuestMethod method = synthetic.get(key);
        if (method == null) {
            method = new GuestMethod(owner, original.info(), descriptor);
            synthetic.put(key, method);
        }
        return method;
    }

    public synchronized List<GuestMethod> synthesized() {
        return synthetic == null ? List.of() : List.copyOf(synthetic.values());
    }
}
