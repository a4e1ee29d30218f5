package ptahydb.database.dev;

import static ptahydb.kernel.Reason.name;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.database.connection.Address;
import ptahydb.generated.Identity;
import ptahydb.kernel.Refusal;

/**
 * A {@code docker://} or {@code docker+ydb://} request, checked before anything starts.
 *
 * @param parameters those of the container's address, escaped
 */
record ContainerSpec(String image, String parameters) {
  private static final String LOCAL_YDB = "ydbplatform/local-ydb";
  private static final String DATABASE = "local";
  private static final String LATEST = "latest";

  /** It starts with a letter or a digit, so that docker cannot take it for an option. */
  private static final Pattern IMAGE = Pattern.compile("[A-Za-z0-9][\\w.:/@-]*");

  private static final Pattern TAG = Pattern.compile("\\w[\\w.-]*(@[\\w:]+)?");

  /** These would point the connection elsewhere, or hand the container a credential. */
  private static final Set<String> REDIRECTING =
      Set.of(
          "host hostaddr port user password dbname passfile service servicefile database dev_realm monitoring token use_env_credentials"
              .split(" ", -1));

  static ContainerSpec parse(String text) {
    URI uri = uri(text.stripTrailing());
    String host = Objects.requireNonNullElse(uri.getAuthority(), "");
    List<String> segments =
        Stream.of(uri.getPath().split("/", -1)).filter(segment -> !segment.isEmpty()).toList();
    String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
    String image;
    if (scheme.equals("docker") && host.equals(Identity.ENGINE)) {
      image = tagged(segments);
    } else if (scheme.equals("docker+" + Identity.ENGINE) && !host.contains("@")) {
      image = named(host, segments);
    } else {
      throw malformed();
    }
    var spec =
        new ContainerSpec(image, parameters(Objects.requireNonNullElse(uri.getRawQuery(), "")));
    var _ = Address.parse(spec.address(1));
    return spec;
  }

  /** The address of the container, once it is published on a port. */
  String address(int port) {
    return "ydb://127.0.0.1:" + port + "/" + DATABASE + "?" + parameters;
  }

  private static URI uri(String text) {
    try {
      var uri = new URI(text);
      if (uri.isOpaque() || !uri.isAbsolute() || uri.getRawFragment() != null) {
        throw malformed();
      }
      return uri;
    } catch (URISyntaxException _) {
      throw malformed();
    }
  }

  private static String tagged(List<String> segments) {
    String tag = segments.isEmpty() ? LATEST : segments.getFirst();
    if (segments.size() > 2 || !TAG.matcher(tag).matches()) {
      throw malformed();
    }
    segments.stream().skip(1).forEach(ContainerSpec::requireServed);
    return LOCAL_YDB + ":" + tag;
  }

  private static String named(String host, List<String> segments) {
    if (segments.isEmpty()) {
      throw malformed();
    }
    List<String> parts = new ArrayList<>(segments);
    if (parts.size() > 1 && !parts.getLast().contains(":")) {
      requireServed(parts.removeLast());
    }
    if (!host.isEmpty() && !host.equals("_")) {
      parts.addFirst(host);
    }
    String image = String.join("/", parts);
    if (!IMAGE.matcher(image).matches()) {
      throw malformed();
    }
    return parts.getLast().contains(":") ? image : image + ":" + LATEST;
  }

  private static void requireServed(String database) {
    if (!database.equals(DATABASE)) {
      throw Refusal.unsupported(
          "the dev URL names the database %s, and the image serves only %s; an image with a slash in its name needs its tag",
          name(database), name(DATABASE));
    }
  }

  /** The server announces a host name that only its container resolves, hence no balancer. */
  private static String parameters(String query) {
    Set<String> keys = Address.parameterKeys(query);
    keys.stream()
        .filter(REDIRECTING::contains)
        .findFirst()
        .ifPresent(key -> {
          throw Refusal.unsupported(
              "parameter %s would point the connection away from the container or hand it a credential; remove it",
              name(key));
        });
    if (keys.contains("go_balancer") || keys.contains("balancer")) {
      return query;
    }
    return "go_balancer=disable" + (query.isEmpty() ? "" : "&" + query);
  }

  private static Refusal malformed() {
    return Refusal.unsupported(
        "a docker dev URL has the form docker://ydb[/tag[/local]] or docker+ydb://_/image[:tag][/local]");
  }
}
