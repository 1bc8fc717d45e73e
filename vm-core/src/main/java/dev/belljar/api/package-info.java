/** The embedding API. Start from {@link dev.belljar.api.Belljar#builder()}. */
@NullMarked
package dev.belljar.api;

import org.jspecify.annotations.NullMarked;
