package dev.belljar.vm.natives.process;

import dev.belljar.vm.gate.NativeText;
import dev.belljar.vm.gate.process.Launch;
import dev.belljar.vm.heap.GuestArrays;
import dev.belljar.vm.natives.binding.Native;
import dev.belljar.vm.natives.binding.NativesOf;
import dev.belljar.vm.natives.binding.Ref;
import dev.belljar.vm.natives.io.HostCall;
import dev.belljar.vm.natives.io.NumberArrays;
import dev.belljar.vm.threads.GuestThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

@NativesOf({"java/lang/ProcessImpl", "java/lang/ProcessEnvironment"})
final class ProcessNatives {
    private ProcessNatives() {}

    @Native
    static void init() {}

    /** Names and values in turn. */
    @Native
    static @Ref long environ(GuestThread thread) {
        Map<String, String> variables = thread.vm().gate().environment();
        @Ref long array = GuestArrays.newArray(thread, thread.vm().bootClass(thread, "[B"), 2 * variables.size());
        int index = 0;
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            GuestArrays.setReference(
                    thread, array, index++, GuestArrays.newBytes(thread, NativeText.encode(variable.getKey())));
            GuestArrays.setReference(
                    thread, array, index++, GuestArrays.newBytes(thread, NativeText.encode(variable.getValue())));
        }
        return array;
    }

    @Native
    static int forkAndExec(
            GuestThread thread,
            @Ref long self,
            int mode,
            @Ref long helper,
            @Ref long program,
            @Ref long arguments,
            int argumentCount,
            @Ref long variables,
            int variableCount,
            @Ref long directory,
            @Ref long streams,
            boolean errorsToOutput)
            throws IOException {
        List<String> command = new ArrayList<>(cStrings(program, 1));
        command.addAll(cStrings(arguments, argumentCount));
        Map<String, String> environment = variables == 0 ? null : parseVariables(cStrings(variables, variableCount));
        String directoryName = directory == 0 ? "." : cStrings(directory, 1).getFirst();
        int[] numbers = NumberArrays.getInts(streams);
        long pid;
        try (HostCall host = HostCall.begin(thread)) {
            pid = host.gate()
                    .processes()
                    .start(new Launch(command, environment, host.locate(directoryName), numbers, errorsToOutput));
        }
        NumberArrays.setInts(thread, streams, numbers);
        return (int) pid;
    }

    private static List<String> cStrings(@Ref long block, int count) {
        return List.of(NativeText.decode(GuestArrays.toHostBytes(block)).split("\0", -1))
                .subList(0, count);
    }

    private static Map<String, String> parseVariables(List<String> assignments) {
        Map<String, String> variables = new HashMap<>();
        for (String assignment : assignments) {
            String[] nameAndValue = assignment.split("=", 2);
            variables.put(nameAndValue[0], nameAndValue[1]);
        }
        return variables;
    }
}
