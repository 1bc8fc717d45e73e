import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;

/** Makes the mistake that its second argument names, through the library that its first names. */
public class Misuse {
    static native void keep(Object o);

    static native void useKept(Object o);

    static native void deleteTwice();

    static native void ignoreException();

    static native void wrongArray(Object array);

    static native void fatal();

    static native void callUntilException();

    static void exit() {
        System.exit(7);
    }

    public static void main(String[] args) {
        if (args[1].equals("link")) {
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid());
        }
        System.load(args[0]);
        switch (args[1]) {
            case "staleLocal" -> {
                keep("first");
                useKept("second");
            }
            case "deleteTwice" -> deleteTwice();
            case "ignoreException" -> ignoreException();
            case "wrongArray" -> wrongArray(new byte[1]);
            case "fatal" -> fatal();
            case "exit" -> callUntilException();
            default -> System.out.println("loaded");
        }
    }
}
