package dev.belljar.vm.linking;

import dev.belljar.vm.metadata.GuestMethod;
import dev.belljar.vm.natives.binding.Ref;

/**
 * What an {@code invokedynamic} or a signature-polymorphic call comes to: a static call with one more argument. Both the
 * target and the appendix live as long as the calling class.
 *
 * @param appendix null if the target takes none
 */
public record LinkedCall(GuestMethod target, @Ref long appendix) {}
