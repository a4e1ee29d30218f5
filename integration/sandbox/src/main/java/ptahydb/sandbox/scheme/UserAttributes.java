package ptahydb.sandbox.scheme;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.util.LinkedHashMap;
import java.util.Map;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Bytes;

/** The named texts that the scheme keeps with a path. */
public final class UserAttributes {

  private static final int MAX_NAME = 100;
  private static final int MAX_VALUE = 4096;
  private static final int MAX_BYTES = 10_240;

  private UserAttributes() {}

  /** An empty value removes its attribute. */
  public static Map<String, String> altered(Map<String, String> held, Map<String, String> changes) {
    Map<String, String> attributes = new LinkedHashMap<>(held);
    changes.forEach((name, value) -> {
      Failure.refuseIf(
          name.isEmpty() || size(name) > MAX_NAME || size(value) > MAX_VALUE,
          BAD_REQUEST,
          "The name or the value of attribute '" + name + "' has a length out of range");
      attributes.compute(name, (_, _) -> value.isEmpty() ? null : value);
    });
    int total = attributes.entrySet().stream().mapToInt(e -> size(e.getKey() + e.getValue())).sum();
    Failure.refuseIf(total > MAX_BYTES, BAD_REQUEST, "User attributes too big: " + total);
    return attributes;
  }

  private static int size(String text) {
    return Bytes.ofText(text).length();
  }
}
