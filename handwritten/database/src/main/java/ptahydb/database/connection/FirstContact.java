package ptahydb.database.connection;

import static ptahydb.database.web.Trust.causedBy;
import static ptahydb.kernel.Reason.term;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import ptahydb.database.signin.Token;
import ptahydb.database.signin.Variables;
import ptahydb.database.web.Trust;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.auth.YdbAuth.LoginRequest;
import tech.ydb.proto.auth.YdbAuth.LoginResult;
import tech.ydb.proto.discovery.DiscoveryProtos.ListEndpointsRequest;
import tech.ydb.proto.discovery.DiscoveryProtos.ListEndpointsResult;

/**
 * Signs in and finds the database, on a plain channel. That fails at once and says why, where the
 * SDK's transport waits out its timeout and then reports the same error for every cause.
 */
final class FirstContact {
  private static final Metadata.Key<String> TICKET =
      Metadata.Key.of("x-ydb-auth-ticket", Metadata.ASCII_STRING_MARSHALLER);

  private final Address address;
  private final Channels channels;
  private final Clock clock;

  private FirstContact(Address address, Channels channels, Clock clock) {
    this.address = address;
    this.channels = channels;
    this.clock = clock;
  }

  /** Returns the ticket that later calls present. */
  static Ticket make(
      Address address, Channels channels, Map<String, String> environment, Clock clock) {
    var contact = new FirstContact(address, channels, clock);
    var ticket = new Ticket(() -> contact.signIn(new Variables(environment)), clock);
    contact.findDatabase(ticket.text());
    return ticket;
  }

  private Optional<Token> signIn(Variables variables) {
    return switch (address.credential()) {
      case Credential.Anonymous() -> Optional.empty();
      case Credential.Token(var token) -> Optional.of(Token.fixed(token));
      case Credential.Password(var user, var password) -> Optional.of(logIn(user, password));
      case Credential.FromEnvironment() -> Optional.of(variables.signIn(this::logIn, clock.wall()));
    };
  }

  private Token logIn(String user, String password) {
    var request = LoginRequest.newBuilder().setUser(user).setPassword(password).build();
    try {
      LoginResult login = call(request, Optional.empty(), LoginResult.getDefaultInstance());
      return Token.ofLogin(login.getToken(), clock.wall());
    } catch (CallFailure failure) {
      if (failure.has(StatusCode.UNAUTHORIZED)) {
        throw Refusal.precondition("YDB refused the login: the user or the password is wrong");
      }
      throw failure.has(StatusCode.SCHEME_ERROR)
          ? missingDatabase()
          : failure.refusal(Reason.of("log in"));
    }
  }

  private void findDatabase(Optional<String> ticket) {
    var request = ListEndpointsRequest.newBuilder().setDatabase(address.database()).build();
    ListEndpointsResult nodes;
    try {
      nodes = call(request, ticket, ListEndpointsResult.getDefaultInstance());
    } catch (CallFailure failure) {
      throw failure.has(StatusCode.NOT_FOUND)
          ? missingDatabase()
          : failure.refusal(Reason.of("connect to the database"));
    }
    if (nodes.getEndpointsCount() == 0 && !(address.balancer() instanceof Balancer.OneEndpoint)) {
      throw Refusal.unavailable(
          "the cluster announces no node for the database; if the address's endpoint serves it, add go_balancer=disable");
    }
  }

  private <T extends Message> T call(Message request, Optional<String> ticket, T prototype)
      throws CallFailure {
    var headers = new Metadata();
    ticket.ifPresent(value -> headers.put(TICKET, value));
    ManagedChannel channel = channels.newManagedChannel(address.host(), address.port(), null);
    Channel signed =
        ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
    var method = Operations.method(request);
    try {
      return new Backoff(clock)
          .read(() -> {
            var options =
                CallOptions.DEFAULT.withDeadlineAfter(
                    Channels.CONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            var reply = ClientCalls.blockingUnaryCall(signed, method, options, request);
            return Operations.result(Operations.succeeded(reply), prototype);
          });
    } catch (StatusRuntimeException failure) {
      throw explain(failure.getStatus());
    } finally {
      channel.shutdownNow();
    }
  }

  private Refusal explain(Status status) {
    if (status.getCode() == Status.Code.UNAUTHENTICATED) {
      // A server that checks credentials reports an unknown database under this code too.
      if (String.valueOf(status.getDescription()).contains("Unknown database")) {
        return missingDatabase();
      }
      return address.credential() instanceof Credential.Anonymous
          ? Refusal.precondition(
              "the server takes no anonymous connection; give a token, or a user and password")
          : Refusal.precondition("the server does not accept the credential");
    }
    if (causedBy(status.getCause(), UnknownHostException.class)) {
      return Channels.unresolved();
    }
    if (causedBy(status.getCause(), ConnectException.class)) {
      return Refusal.unavailable(
          "the connection was refused: nothing listens at the address's host and port");
    }
    if (Trust.certificateFault(status.getCause()).isPresent()
        || causedBy(status.getCause(), SSLException.class)) {
      return tlsFault(status.getCause());
    }
    return switch (status.getCode()) {
      case CANCELLED -> Refusal.unavailable("connecting was cancelled");
      case DEADLINE_EXCEEDED ->
          Refusal.unavailable("nothing answered in time at the address's host and port");
      default ->
          Refusal.unavailable(
              "no YDB server answered at the address's host and port (%s); a port with TLS takes ydbs://",
              term(status.getCode().name()));
    };
  }

  static Refusal tlsFault(@Nullable Throwable failure) {
    return Trust.certificateFault(failure)
        .map(fault -> Refusal.precondition("the server's certificate %s", fault))
        .orElseGet(
            () -> Refusal.unavailable("the TLS handshake failed; a port without TLS takes ydb://"));
  }

  /** YDB gives a user who may not see a database the same answer. */
  private static Refusal missingDatabase() {
    return Refusal.precondition(
        "the address's database does not exist on this server, or this user may not see it");
  }
}
