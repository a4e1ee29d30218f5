package ptahydb.database.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CompileTimeConstant;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ptahydb.kernel.Refusal;

/** The parameters of an address: each is known, and given once. */
final class AddressQuery {
  enum Parameter {
    DATABASE,
    TOKEN,
    USE_ENV_CREDENTIALS,
    MONITORING,
    DEV_REALM,
    GO_BALANCER,
    BALANCER,
    GO_DEFAULT_IDEMPOTENT,
    PREFETCH_QUERY_RESULT_PARTS,
    GO_QUERY_MODE,
    QUERY_MODE,
    GO_FAKE_TX,
    GO_QUERY_BIND;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    Refusal takes(@CompileTimeConstant String values) {
      return Refusal.invalid("parameter %s of the address takes %s", term(key()), term(values));
    }

    /** Takes the spellings that Ptah takes. */
    @CanIgnoreReturnValue
    boolean toBoolean(String value) {
      return switch (value) {
        case "1", "t", "T", "true", "True", "TRUE" -> true;
        case "0", "f", "F", "false", "False", "FALSE" -> false;
        default -> throw takes("true or false");
      };
    }
  }

  // An unescaped & or ? makes a key of the rest of a credential, so only a likely key is repeated.
  private static final Pattern LIKELY_KEY = Pattern.compile("[a-z_]{1,32}");

  private final Map<Parameter, String> values = new EnumMap<>(Parameter.class);

  private AddressQuery() {}

  static AddressQuery parse(@Nullable String text) {
    var query = new AddressQuery();
    if (text == null) {
      return query;
    }
    if (text.contains(";")) {
      throw Refusal.invalid("the address's parameters are separated by &; write a ; as %%3B");
    }
    for (String pair : text.split("&", -1)) {
      if (!pair.isEmpty()) {
        query.add(pair.replace('+', ' ').split("=", 2));
      }
    }
    return query;
  }

  private void add(String[] pair) {
    String key = unescape(pair[0]);
    boolean hasValue = pair.length == 2;
    Parameter parameter =
        Arrays.stream(Parameter.values())
            .filter(known -> known.key().equals(key))
            .findAny()
            .orElseThrow(() ->
                hasValue && LIKELY_KEY.matcher(key).matches()
                    ? Refusal.invalid("the address has an unknown parameter %s", name(key))
                    : Refusal.invalid(
                        "the address has an unknown parameter; write a & in a value as %%26"));
    if (values.put(parameter, hasValue ? unescape(pair[1]) : "") != null) {
      throw Refusal.invalid("the address has parameter %s more than once", term(key));
    }
  }

  /** The text of parameters with one of them set, and the others as they were written. */
  static String with(String text, Parameter parameter, String value) {
    return Stream.concat(
            Stream.of(text.split("&", -1))
                .filter(pair -> !pair.isEmpty() && !keyOf(pair).equals(parameter.key())),
            Stream.of(parameter.key() + "=" + value))
        .collect(Collectors.joining("&"));
  }

  static String keyOf(String pair) {
    return unescape(pair.split("=", 2)[0]);
  }

  Optional<String> get(Parameter parameter) {
    return Optional.ofNullable(values.get(parameter));
  }

  /** Resolves percent escapes in any part of an address. A plus sign stays one. */
  static String unescape(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException _) {
      throw Refusal.invalid("the address has a broken percent escape; write a %% as %%25");
    }
  }
}
