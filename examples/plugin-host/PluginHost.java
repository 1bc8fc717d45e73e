import dev.belljar.api.Belljar;
import dev.belljar.api.BelljarBuilder;
import dev.belljar.api.GuestObject;
import dev.belljar.api.Outcome;
import dev.belljar.api.OutcomeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Gives each plugin a VM of its own, and outlives those that misbehave. The argument is the plugins' class path. */
public class PluginHost {
    /** The plugins need not know this interface. They only have a method of the same name. */
    public interface Filter {
        String apply(String text);
    }

    public static void main(String[] args) {
        BelljarBuilder builder = Belljar.builder()
                .classPath(List.of(Path.of(args[0])))
                .maxHeapBytes(32 << 20)
                .fuel(20_000_000)
                .timeout(Duration.ofSeconds(30))
                .hostFunction("Plugins.setting", arguments -> "suffix".equals(arguments.getFirst()) ? "!" : null);

        for (String name : List.of("Shout", "Snoop", "Hoard", "Spin", "Quit")) {
            try (Belljar vm = builder.build()) {
                Filter filter = ((GuestObject) vm.create("Plugins$" + name).value()).as(Filter.class);
                System.out.println(name + ": " + filter.apply("hello"));
            } catch (OutcomeException e) {
                System.out.println(name + ": "
                        + (e.outcome() instanceof Outcome.Threw threw
                                ? threw.className() + ": " + threw.message()
                                : e.outcome()));
            }
        }
    }
}
