package ptahydb.plugin.doctor;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.database.connection.Address;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Credential;
import ptahydb.database.connection.Probe;
import ptahydb.database.session.Session;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.Capability;
import ptahydb.generated.ReleaseLine;
import ptahydb.kernel.Reason;
import ptahydb.plugin.doctor.Check.Topic;

/**
 * The way to a session, one layer at a time. No part of the address is named before the server has
 * confirmed it: in a mistyped one, a password can pass for a host or a path.
 */
record ServerChecks(Report report, Map<String, String> environment, Clock clock) {
  private static final Duration SOON = Duration.ofDays(14);

  void examine(String text) {
    report
        .attempt(
            Topic.ADDRESS,
            Reason.of("correct the address; its form is ydb://[user:password@]host:2136/database"),
            () -> Address.parse(text))
        .filter(this::isReachable)
        .ifPresent(this::signIn);
  }

  private boolean isReachable(Address address) {
    report.add(Check.ok(Topic.ADDRESS, Reason.of("it is well formed")));
    Optional<InetAddress> peer =
        report.attempt(
            Topic.REACHABILITY,
            Reason.of(
                "check the host, the port (2136, or 2135 with TLS) and the firewall, and that the server runs"),
            new Probe(address)::reach);
    if (peer.isEmpty()) {
      return false;
    }
    report.add(Check.ok(Topic.REACHABILITY, Reason.of("the port takes connections")));
    if (address.secure()) {
      return shakesHands(address);
    }
    report.add(
        address.credential() instanceof Credential.Anonymous || peer.get().isLoopbackAddress()
            ? Check.ok(Topic.TLS, Reason.of("not used, and no credential crosses a network"))
            : Check.warning(
                Topic.TLS,
                Reason.of("not used, so the credential crosses the network in the clear"),
                Reason.of("use ydbs:// and the server's TLS port")));
    return true;
  }

  private boolean shakesHands(Address address) {
    Optional<Probe.Tls> agreed =
        report.attempt(
            Topic.TLS,
            Reason.of(
                "use the TLS port and a host name of the certificate, and set YDB_SSL_ROOT_CERTIFICATES_FILE for a private authority"),
            () -> new Probe(address).handshake(environment));
    agreed.ifPresent(tls -> {
      Reason detail =
          Reason.of(
              "%s, with a trusted certificate that ends at %s",
              term(tls.protocol()), term(tls.expiry().toString()));
      report.add(
          tls.expiry().isAfter(clock.wall().plus(SOON))
              ? Check.ok(Topic.TLS, detail)
              : Check.warning(Topic.TLS, detail, Reason.of("renew the server's certificate")));
    });
    return agreed.isPresent();
  }

  private void signIn(Address address) {
    Optional<Connection> opened =
        report.attempt(
            Topic.LOGIN,
            Reason.of(
                "check the scheme, the database and the credential of the address; the user needs ydb.database.connect"),
            () -> Connection.open(address, environment, clock));
    if (opened.isEmpty()) {
      return;
    }
    try (Connection connection = opened.get()) {
      report.add(
          Check.ok(
              Topic.LOGIN,
              Reason.of(
                  "connected to %s %s", name(address.database()), means(address.credential()))));
      Optional<Map<String, Boolean>> flags = flags(connection);
      report
          .attempt(
              Topic.SERVER,
              Reason.of(
                  "let the user run queries; if the cluster's nodes cannot be reached from here, add go_balancer=disable"),
              () -> Session.over(address, connection, flags.orElse(Map.of()), clock))
          .ifPresent(session -> {
            report.describe(new Report.Server(session, flags.orElse(Map.of())));
            report.add(version(session));
            flags.ifPresent(_ -> report.add(capabilities(session)));
            new DatabaseChecks(report, session).examine();
          });
    }
  }

  private static Reason means(Credential credential) {
    return switch (credential) {
      case Credential.Anonymous _ -> Reason.of("anonymously");
      case Credential.Token _ -> Reason.of("with a token");
      case Credential.Password _ -> Reason.of("with a user and a password");
      case Credential.FromEnvironment _ -> Reason.of("with the credential of the YDB_* variables");
    };
  }

  private Optional<Map<String, Boolean>> flags(Connection connection) {
    if (connection.monitoring().isEmpty()) {
      report.add(
          Check.warning(
              Topic.CAPABILITIES,
              Reason.of(
                  "the feature flags are not read, so plans assume the release line's defaults"),
              Reason.of("add monitoring=http://host:8765 to the address")));
      return Optional.empty();
    }
    return report.attempt(
        Topic.CAPABILITIES,
        Reason.of("correct parameter monitoring, or remove it: no session opens until then"),
        () -> Session.featureFlags(connection));
  }

  private static Check version(Session session) {
    ReleaseLine line = session.releaseLine();
    return session.isOnItsReleaseLine()
        ? Check.ok(
            Topic.SERVER,
            Reason.of(
                "YDB %s, release line %s (support: %s)",
                term(session.serverVersion()), term(line.line()), term(Check.key(line.support()))))
        : Check.warning(
            Topic.SERVER,
            Reason.of(
                "YDB %s is on no release line of this provider, which plans as for %s",
                term(session.serverVersion()), term(line.line())),
            Reason.of("upgrade the older of the two, the server or the provider"));
  }

  private static Check capabilities(Session session) {
    var defaults = ReleaseLines.defaults(session.releaseLine());
    List<Capability> changed =
        Arrays.stream(Capability.values())
            .filter(one ->
                !one.flags().isEmpty() && session.capabilities().has(one) != defaults.has(one))
            .toList();
    return Check.ok(
        Topic.CAPABILITIES,
        changed.isEmpty()
            ? Reason.of("the feature flags leave the release line's defaults")
            : Reason.of(
                "the feature flags change %s of the release line's defaults: %s",
                number(changed.size()), Reason.list(changed)));
  }
}
