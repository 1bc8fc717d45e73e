// vm: -Xmx16m
// A class whose static fields do not fit in the heap is refused, and leaves nothing behind.
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;

public class DefineInFullHeap extends ClassLoader {
    static final int ATTEMPTS = 30;
    static Object[] ballast;

    public static void main(String[] args) {
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Wide"), type -> {
            for (int i = 0; i < 20_000; i++) {
                type.withField("f" + i, ConstantDescs.CD_long, ClassFile.ACC_STATIC);
            }
        });
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        new DefineInFullHeap().defineClass("Wide", bytes, 0, bytes.length);
        DefineInFullHeap loader = new DefineInFullHeap();
        int before = classes.getLoadedClassCount();
        try {
            while (true) {
                ballast = new Object[] {ballast, new byte[40_000]};
            }
        } catch (OutOfMemoryError full) {
            ballast = (Object[]) ballast[0];
        }
        int refused = 0;
        for (int i = 0; i < ATTEMPTS; i++) {
            try {
                loader.defineClass("Wide", bytes, 0, bytes.length);
            } catch (OutOfMemoryError expected) {
                refused++;
            }
        }
        ballast = null;
        System.gc();
        boolean leaked = classes.getLoadedClassCount() - before >= ATTEMPTS / 2;
        System.out.println(refused + " refused, leaked: " + leaked);
        System.out.println(loader.defineClass("Wide", bytes, 0, bytes.length));
    }
}
