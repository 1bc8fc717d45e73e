// Checks that a var handle works in a program that has used no method handle yet.
import java.util.concurrent.atomic.AtomicReference;

public class FirstVarHandle {
    public static void main(String[] args) {
        AtomicReference<String> cell = new AtomicReference<>("old");
        System.out.println(cell.compareAndSet("old", "new"));
        System.out.println(cell.get());
    }
}
