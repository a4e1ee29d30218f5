package ptahydb.database.connection;

import static ptahydb.kernel.Reason.term;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.AddressQuery.Parameter;
import ptahydb.database.signin.Token;
import ptahydb.kernel.Refusal;

/** Reads the text of an {@link Address}. */
final class AddressParser {
  private static final int PLAIN_PORT = 2136;
  private static final int TLS_PORT = 2135;
  private static final int MAX_PORT = 65_535;

  // java.net.URI refuses what Ptah takes unescaped: an @ in a password, JSON in a parameter.
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?<scheme>(?i:ydbs?))://((?<user>[^/?]*)@)?(?<endpoint>[^/?@]*)(?<path>/[^?]*)?(\\?(?<query>.*))?");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");
  private static final Pattern OUTER_SLASHES = Pattern.compile("^/+|/+$");

  // The database travels in a header, which carries nothing but printable ASCII.
  private static final Pattern PATH_ELEMENT = Pattern.compile("(?!\\.\\.?$)[!-~]+");

  private static final Pattern REALM = Pattern.compile("[a-z0-9_]{1,64}");

  private AddressParser() {}

  static Address parse(String text) {
    if (text.contains("#")) {
      throw Refusal.invalid("the address has a fragment; write a # in a password or value as %%23");
    }
    Matcher parts = SHAPE.matcher(text);
    if (CONTROL.matcher(text).find() || !parts.matches()) {
      throw Refusal.invalid(
          "the address must have the form ydb://host:2136/database, or ydbs:// for TLS");
    }
    boolean secure = parts.group("scheme").equalsIgnoreCase("ydbs");
    URI endpoint =
        origin("//" + parts.group("endpoint"))
            .orElseThrow(() ->
                Refusal.invalid(
                    "the address needs a host (an IP address, or a name of letters, digits, dots, hyphens and underscores) and takes a port from 1 to 65535"));
    int defaultPort = secure ? TLS_PORT : PLAIN_PORT;
    var query = AddressQuery.parse(parts.group("query"));
    checkGoDriverOptions(query);
    return new Address(
        secure,
        parts
            .group("endpoint")
            .substring(0, endpoint.getHost().length())
            .replaceAll("[\\[\\]]", ""),
        endpoint.getPort() < 0 ? defaultPort : endpoint.getPort(),
        database(parts.group("path"), query),
        query.get(Parameter.DEV_REALM).map(AddressParser::realm),
        query.get(Parameter.MONITORING).map(AddressParser::monitoring),
        credential(parts.group("user"), query),
        balancer(query));
  }

  /**
   * The text as a URI, if it names a server and nothing more. A letter stands in for each
   * underscore, which URI takes in no host name.
   */
  private static Optional<URI> origin(String text) {
    URI uri;
    try {
      uri = new URI(text.replace('_', 'x'));
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
    boolean bare =
        uri.getHost() != null
            && uri.getPort() != 0
            && uri.getPort() <= MAX_PORT
            && uri.getRawUserInfo() == null
            && List.of("", "/").contains(uri.getRawPath())
            && uri.getRawQuery() == null
            && uri.getRawFragment() == null;
    return bare ? Optional.of(uri) : Optional.empty();
  }

  private static String database(@Nullable String path, AddressQuery query) {
    String inPath = withoutOuterSlashes(path == null ? "" : AddressQuery.unescape(path));
    String database =
        query.get(Parameter.DATABASE).map(AddressParser::withoutOuterSlashes).orElse(inPath);
    if (!inPath.isEmpty() && !inPath.equals(database)) {
      throw Refusal.invalid(
          "the address's path and its parameter database name different databases; keep one");
    }
    if (database.isEmpty()) {
      throw Refusal.invalid("the address names no database; write ydb://host:2136/database");
    }
    if (!List.of(database.split("/", -1)).stream().allMatch(PATH_ELEMENT.asMatchPredicate())) {
      throw Refusal.invalid(
          "the address's database must be a path of printable ASCII names, none of them empty, . or ..");
    }
    return "/" + database;
  }

  private static String withoutOuterSlashes(String path) {
    return OUTER_SLASHES.matcher(path).replaceAll("");
  }

  private static String realm(String name) {
    if (!REALM.matcher(name).matches()) {
      throw Parameter.DEV_REALM.takes("1 to 64 lowercase letters, digits and underscores");
    }
    return name;
  }

  private static URI monitoring(String text) {
    for (String scheme : List.of("http://", "https://")) {
      if (text.toLowerCase(Locale.ROOT).startsWith(scheme) && origin(text).isPresent()) {
        return URI.create(scheme + URI.create(text).getRawAuthority());
      }
    }
    throw Parameter.MONITORING.takes(
        "an http:// or https:// address with no user, path, query or fragment");
  }

  private static Credential credential(@Nullable String userInfo, AddressQuery query) {
    List<Credential> named = new ArrayList<>();
    if (userInfo != null) {
      String[] pair = userInfo.split(":", 2);
      String password = pair.length == 2 ? AddressQuery.unescape(pair[1]) : "";
      named.add(new Credential.Password(AddressQuery.unescape(pair[0]), password));
    }
    query.get(Parameter.TOKEN).map(AddressParser::token).ifPresent(named::add);
    if (query
        .get(Parameter.USE_ENV_CREDENTIALS)
        .map(String::strip)
        .filter(value -> value.isEmpty() || Parameter.USE_ENV_CREDENTIALS.toBoolean(value))
        .isPresent()) {
      named.add(new Credential.FromEnvironment());
    }
    if (named.size() > 1) {
      throw Refusal.invalid(
          "the address names more than one of a user, token and use_env_credentials; keep one");
    }
    return named.isEmpty() ? new Credential.Anonymous() : named.getFirst();
  }

  private static Credential token(String token) {
    if (!Token.fitsHeader(token)) {
      throw Parameter.TOKEN.takes("printable ASCII text with no space around it");
    }
    return new Credential.Token(token);
  }

  private static Balancer balancer(AddressQuery query) {
    List<Parameter> named =
        List.of(Parameter.GO_BALANCER, Parameter.BALANCER).stream()
            .filter(parameter -> query.get(parameter).isPresent())
            .toList();
    if (named.isEmpty()) {
      return new Balancer.AnyNode();
    }
    if (named.size() > 1) {
      throw Refusal.invalid("the address has both go_balancer and balancer; keep one");
    }
    return query
        .get(named.getFirst())
        .flatMap(Balancer::parse)
        .orElseThrow(() ->
            named
                .getFirst()
                .takes("disable, single, random_choice, round_robin or a JSON configuration"));
  }

  /**
   * These tune YDB's Go driver. They change nothing here, but one address serves both providers.
   */
  private static void checkGoDriverOptions(AddressQuery query) {
    query
        .get(Parameter.GO_DEFAULT_IDEMPOTENT)
        .ifPresent(Parameter.GO_DEFAULT_IDEMPOTENT::toBoolean);
    if (!query.get(Parameter.PREFETCH_QUERY_RESULT_PARTS).orElse("0").matches("\\+?[0-9]{1,18}")) {
      throw Parameter.PREFETCH_QUERY_RESULT_PARTS.takes("a whole number that is not negative");
    }
    for (Parameter mode : List.of(Parameter.GO_QUERY_MODE, Parameter.QUERY_MODE)) {
      if (!query.get(mode).orElse("query").equals("query")) {
        throw mode.takes("only query, since every statement goes to the query service");
      }
    }
    for (Parameter refused : List.of(Parameter.GO_FAKE_TX, Parameter.GO_QUERY_BIND)) {
      if (query.get(refused).isPresent()) {
        throw Refusal.invalid(
            "remove parameter %s from the address: the provider never fakes a transaction or rewrites a statement",
            term(refused.key()));
      }
    }
  }
}
