package ptahydb.tests.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test that runs once on each {@link Server}, and takes a {@link Database} there. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(LiveExtension.class)
public @interface LiveTest {
  /** Asks for a whole database instead of a directory, for a schema that chooses its own paths. */
  boolean wholeDatabase() default false;
}
