/** The natives under the class library's Linux code: system calls on files, channels and selectors. */
@NullMarked
package dev.belljar.vm.natives.linux;

import org.jspecify.annotations.NullMarked;
