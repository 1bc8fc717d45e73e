/** Resolution, access control, method selection and initialisation (JVMS 5.4 and 5.5). */
@NullMarked
package dev.belljar.vm.linking;

import org.jspecify.annotations.NullMarked;
