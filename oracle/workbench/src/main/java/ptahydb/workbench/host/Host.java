package ptahydb.workbench.host;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.ProviderGrpc;
import ptahydb.workbench.Failure;
import ptahydb.workbench.Progress;
import ptahydb.workbench.launch.Manifest.Installation;
import ptahydb.workbench.rules.ContractCheck;

/** A described provider and the one engine of it that a command uses. Calls go one at a time. */
public final class Host {

  private final Channel channel;
  private final Progress progress;
  private final Description description;
  private final Engine engine;
  private final Passwords passwords = new Passwords();

  /** Negotiates with the provider at the other end of {@code transport}. */
  public Host(
      Channel transport,
      Installation installation,
      Duration describeLimit,
      Optional<Path> traceDirectory,
      Progress progress) {
    this(transport, installation, describeLimit, traceDirectory, progress, HostFeatures.HONOURED);
  }

  /** A host that lists these two-way features, whether or not it acts on them. */
  public Host(
      Channel transport,
      Installation installation,
      Duration describeLimit,
      Optional<Path> traceDirectory,
      Progress progress,
      List<String> features) {
    WireLayer wire = new WireLayer(new Trace(traceDirectory));
    // The last interceptor is the outermost.
    this.channel = ClientInterceptors.intercept(transport, wire, new ContractCheck());
    this.progress = progress;
    this.description =
        send(
            channel,
            ProviderGrpc.getDescribeMethod(),
            CallOptions.DEFAULT.withDeadlineAfter(describeLimit),
            HostFeatures.describing(features));
    this.engine = Admission.engineOf(description, installation);
    wire.negotiated(description);
  }

  public <Q extends Message, R> R call(MethodDescriptor<Q, R> method, Q request) {
    String name = String.valueOf(method.getBareMethodName());
    CallOptions options =
        CallLimits.of(name, request)
            .map(CallOptions.DEFAULT::withDeadlineAfter)
            .orElse(CallOptions.DEFAULT);
    return progress.awaiting(name, () -> send(channel, method, options, request));
  }

  public Passwords passwords() {
    return passwords;
  }

  public Description description() {
    return description;
  }

  public Engine engine() {
    return engine;
  }

  public Progress progress() {
    return progress;
  }

  /** Whether both the provider and its engine list the feature. */
  public boolean negotiated(String feature) {
    return description.getFeaturesList().contains(feature)
        && engine.getFeaturesList().contains(feature);
  }

  public void require(String feature, String purpose) {
    if (!negotiated(feature)) {
      throw new Failure("%s needs %s, which the provider does not offer", purpose, feature);
    }
  }

  /** An id for a request, a lock, a transaction or a reader, each of which is used once. */
  public static String randomId() {
    return UUID.randomUUID().toString();
  }

  private static <Q, R> R send(
      Channel channel, MethodDescriptor<Q, R> method, CallOptions options, Q request) {
    try {
      return ClientCalls.blockingUnaryCall(channel, method, options, request);
    } catch (StatusRuntimeException e) {
      throw CallFailures.of(String.valueOf(method.getBareMethodName()), e);
    }
  }
}
