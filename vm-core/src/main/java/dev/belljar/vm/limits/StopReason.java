package dev.belljar.vm.limits;

/** Why a VM was stopped from outside its guest. */
public enum StopReason {
    TIMEOUT,
    CPU_TIME,
    FUEL,
    OUTPUT,
    CANCELLED
}
