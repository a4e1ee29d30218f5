package ptahydb.bench;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.recorder.Printed;
import ptahydb.workbench.Progress;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.launch.Launcher;
import ptahydb.workbench.launch.Manifest;
import ptahydb.workbench.launch.Manifest.Installation;
import ptahydb.workbench.launch.ProviderProcess;

/**
 * One command on a new provider process, with the time that the host waited for it: for its launch
 * and for each RPC. The host's own work between the calls is left out.
 */
final class Meter implements Launcher, ClientInterceptor {
  static final String LAUNCH = "launch";

  private final List<String> environment;
  private final Map<String, Double> waited = new ConcurrentHashMap<>();
  private long residentKilobytes;

  /** The environment is a manifest's: entries written NAME=value. */
  Meter(String... environment) {
    this.environment = List.of(environment);
  }

  /** Runs a command of the workbench, which must succeed. */
  Meter run(Object... words) {
    Printed.succeed(this, words);
    return this;
  }

  /** Makes calls that no command of the workbench makes alone. */
  Meter call(Consumer<Host> calls) {
    Installation installed =
        Manifest.read(Path.of(System.getProperty("workbench.providers"))).select(Optional.empty());
    var silent = new Progress(new PrintWriter(PrintWriter.nullWriter()), Duration.ofHours(1));
    serve(
        installed,
        (channel, limit) ->
            calls.accept(new Host(channel, installed, limit, Optional.empty(), silent)));
    return this;
  }

  double total() {
    return waited.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  double in(String... methods) {
    return Stream.of(methods).mapToDouble(method -> waited.getOrDefault(method, 0.0)).sum();
  }

  /** A side that makes one call on the running provider. */
  DoubleSupplier waitIn(String method, Supplier<?> call) {
    return () -> {
      waited.remove(method);
      var _ = call.get();
      return in(method);
    };
  }

  Map<String, Double> byMethod() {
    return waited;
  }

  /** At its peak. Zero where the system has no /proc. */
  long residentMegabytes() {
    return residentKilobytes >> 10;
  }

  @Override
  public void serve(Installation installed, BiConsumer<Channel, Duration> command) {
    long start = System.nanoTime();
    try (var provider = ProviderProcess.start(installed.withEnvironment(environment))) {
      note(LAUNCH, start);
      command.accept(
          ClientInterceptors.intercept(provider.channel(), this), provider.startupTimeLeft());
      residentKilobytes = peakOf(provider.handle());
    }
  }

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    String name = String.valueOf(method.getBareMethodName());
    return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
      private long sent;

      @Override
      public void sendMessage(Q request) {
        sent = System.nanoTime();
        super.sendMessage(request);
      }

      @Override
      public void start(Listener<R> listener, Metadata headers) {
        super.start(
            new SimpleForwardingClientCallListener<>(listener) {
              @Override
              public void onMessage(R reply) {
                note(name, sent);
                super.onMessage(reply);
              }
            },
            headers);
      }
    };
  }

  private void note(String what, long since) {
    waited.merge(what, (System.nanoTime() - since) / 1e6, Double::sum);
  }

  private static long peakOf(ProcessHandle process) {
    Path status = Path.of("/proc", Long.toString(process.pid()), "status");
    try (Stream<String> lines = Files.exists(status) ? Files.lines(status) : Stream.empty()) {
      return lines
          .filter(line -> line.startsWith("VmHWM"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
