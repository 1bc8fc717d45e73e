package dev.belljar.vm.limits;

/**
 * What a guest may use besides its heap. Each is {@link #NONE} if there is no limit.
 *
 * @param threads live threads, without those that the class library starts as it boots
 * @param timeoutNanos elapsed time of a run, or of one call from the host
 * @param cpuNanos processor time of all the VM's threads
 * @param fuel bytecodes executed after the boot
 * @param rawBytes direct buffers and memory segments
 * @param metadataBytes classes and their decoded methods
 * @param stackBytes the guest stacks of all counted threads together
 */
public record Limits(
        long threads, long timeoutNanos, long cpuNanos, long fuel, long rawBytes, long metadataBytes, long stackBytes) {
    public static final long NONE = Long.MAX_VALUE;
    public static final Limits UNLIMITED = new Limits(NONE, NONE, NONE, NONE, NONE, NONE, NONE);
}
