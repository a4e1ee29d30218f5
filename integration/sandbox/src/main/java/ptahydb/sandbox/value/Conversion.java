package ptahydb.sandbox.value;

import static ptahydb.sandbox.value.Null.NULL;

import java.util.function.UnaryOperator;

/** A way from one type to another. A partial one gives NULL for values that do not fit. */
public record Conversion(UnaryOperator<Object> function, boolean partial) {
  public static final Conversion IDENTITY = total(value -> value);

  static Conversion total(UnaryOperator<Object> function) {
    return new Conversion(function, false);
  }

  public Object apply(Object value) {
    return value == NULL ? NULL : function.apply(value);
  }
}
