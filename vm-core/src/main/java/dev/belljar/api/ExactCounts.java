package dev.belljar.api;

import java.util.Map;

/**
 * How often each method was called and each kind of instruction ran, in all threads.
 *
 * @param calls by class, name and descriptor; methods without bytecode are left out
 * @param opcodes by mnemonic
 */
public record ExactCounts(Map<String, Long> calls, Map<String, Long> opcodes) {}
