package ptahydb.sandbox.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.Message;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ptahydb.sandbox.scheme.Principals;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tech.ydb.proto.auth.YdbAuth.LoginRequest;
import tech.ydb.proto.auth.YdbAuth.LoginResult;
import tech.ydb.proto.auth.v1.AuthServiceGrpc;
import tech.ydb.proto.discovery.v1.DiscoveryServiceGrpc;

/** Logs users in, and turns away calls for another database or without a valid token. */
public final class Accounts implements ServerInterceptor {
  private static final Context.Key<String> CALLER =
      Context.keyWithDefault("caller", SchemeTree.ANONYMOUS_OWNER);
  private static final Metadata.Key<String> DATABASE =
      Metadata.Key.of("x-ydb-database", Metadata.ASCII_STRING_MARSHALLER);
  private static final Metadata.Key<String> TICKET =
      Metadata.Key.of("x-ydb-auth-ticket", Metadata.ASCII_STRING_MARSHALLER);
  private static final Duration TOKEN_LIFE = Duration.ofHours(12);

  private record Grant(String user, Instant expires) {}

  private final Principals principals;
  private final InstantSource clock;
  private final Map<String, Grant> tokens = new ConcurrentHashMap<>();
  private volatile boolean takesAnonymous;

  /** The given users are administrators. With none, anonymous calls are served. */
  public Accounts(Map<String, String> passwords, Principals principals, InstantSource clock) {
    this.principals = principals;
    passwords.forEach((user, password) -> principals.addAdministrator(user, Optional.of(password)));
    this.clock = clock;
    takesAnonymous = passwords.isEmpty();
  }

  /** Takes a token that another service issued, and from now on refuses anonymous calls. */
  public void accept(String user, String token) {
    takesAnonymous = false;
    tokens.put(token, new Grant(user, Instant.MAX));
  }

  /** Ends every token that is valid now. Open streams go on. */
  public void revokeTokens() {
    tokens.clear();
  }

  /** Returns the user of the call being answered. */
  public static String caller() {
    return CALLER.get();
  }

  public void route(Routes routes) {
    routes.operation(AuthServiceGrpc.getLoginMethod(), this::login);
  }

  /** Finds the user behind a token, or behind the lack of one. */
  Optional<String> user(@Nullable String token) {
    if (token == null || token.isEmpty()) {
      return Optional.of(SchemeTree.ANONYMOUS_OWNER).filter(_ -> takesAnonymous);
    }
    return Optional.ofNullable(tokens.get(token))
        .filter(grant -> clock.instant().isBefore(grant.expires))
        .map(Grant::user);
  }

  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    MethodDescriptor<Q, R> method = call.getMethodDescriptor();
    Optional<String> user =
        AuthServiceGrpc.SERVICE_NAME.equals(method.getServiceName())
            ? Optional.of("")
            : user(headers.get(TICKET));
    String database = headers.get(DATABASE);
    // Discovery reports a wrong database itself.
    boolean elsewhere =
        database != null
            && !database.equals(SchemePath.DATABASE.toString())
            && !DiscoveryServiceGrpc.getListEndpointsMethod()
                .getFullMethodName()
                .equals(method.getFullMethodName());
    if (user.isEmpty() || elsewhere) {
      String cause = elsewhere ? "Unknown database" : "Access denied without a valid user token";
      call.close(Status.UNAUTHENTICATED.withDescription(cause), new Metadata());
      return new ServerCall.Listener<>() {};
    }
    return Contexts.interceptCall(
        Context.current().withValue(CALLER, user.get()), call, headers, next);
  }

  /** The token has the shape of a JWT, whose expiry the SDKs read to know when to log in again. */
  private Message login(LoginRequest request) {
    principals.authenticate(request.getUser(), request.getPassword());
    Instant expires = clock.instant().plus(TOKEN_LIFE);
    String token =
        Stream.of(
                "{\"alg\":\"PS256\"}",
                "{\"exp\":" + expires.getEpochSecond() + "}",
                UUID.randomUUID().toString())
            .map(part ->
                Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
            .collect(joining("."));
    tokens.put(token, new Grant(request.getUser(), expires));
    return LoginResult.newBuilder().setToken(token).build();
  }
}
