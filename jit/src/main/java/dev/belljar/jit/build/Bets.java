package dev.belljar.jit.build;

/**
 * What a compilation may take for granted, and leave for the interpreter if it proves false.
 *
 * @param callSitesAreSteady that mutable call sites keep their targets
 * @param loopsAreUndisturbed that no other thread asks for a safepoint while a loop runs. The host keeps more values in
 *     registers if the loop has no call to come back from.
 */
public record Bets(boolean callSitesAreSteady, boolean loopsAreUndisturbed) {}
