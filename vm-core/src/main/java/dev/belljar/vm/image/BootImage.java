package dev.belljar.vm.image;

import dev.belljar.vm.runtime.Vm;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An image file, open for as long as its VM lives.
 *
 * <pre>
 * | checksum of the rest | position of the facts | ... lazy records ... | facts | memory | threads |
 * </pre>
 */
public final class BootImage implements AutoCloseable {
    private final ImageFile file;

    private BootImage(ImageFile file) {
        this.file = file;
    }

    /** Null if the file is missing or unreadable. */
    public static @Nullable BootImage open(Path path) {
        try {
            return new BootImage(new ImageFile(path));
        } catch (IOException unusable) {
            return null;
        }
    }

    /** Takes the place of the boot on a new VM's first thread. Returns false, with nothing changed, if the image is damaged or does not fit. */
    public boolean restore(GuestThread thread) {
        Vm vm = thread.vm();
        if (!BootFacts.maySkipBoot(vm) || !file.isIntact()) {
            return false;
        }
        ImageInput header = new ImageInput(file, vm.heap().collector().baseAddress(), ImageFile.CHECKSUM_BYTES);
        ImageInput in = header.at(header.getInt());
        Map<String, String> properties = BootFacts.newProperties(vm, in);
        if (properties == null) {
            return false;
        }
        LazyMetadata metadata = new LazyMetadata(vm, in.at(in.getInt()));
        if (!BootFacts.wereNeverRead(properties.keySet(), metadata)) {
            return false;
        }
        SavedMemory.restore(vm, in);
        vm.useSavedMetadata(metadata);
        vm.classes().reserveSaved(in.getInt());
        vm.loading().continueHiddenNamesAfter(in.getInt());
        vm.heap().roots().keepForever(in.getReference());
        vm.loadCoreClasses(thread);
        metadata.modules().restore(thread);
        vm.pendingReferences().describeReferenceClasses(vm.bootClass(thread, "java/lang/ref/SoftReference"));
        vm.allowExceptions(thread);

        vm.lifeCycle().setGroups(in.getReference(), in.getReference());
        vm.lifeCycle().adopt(thread, in.getReference());
        FreshStart start = new FreshStart(thread);
        start.continueThreadIdsAt(in.getInt());
        start.apply(properties);
        for (int waiting : in.getInts()) {
            vm.lifeCycle().start(thread, in.decode(waiting));
        }
        return true;
    }

    @Override
    public void close() {
        file.close();
    }
}
