package ptahydb.tests.harness;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.protobuf.StatusProto;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import ptahydb.workbench.Progress;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.launch.Manifest;
import ptahydb.workbench.launch.Manifest.Installation;
import ptahydb.workbench.launch.ProviderProcess;

/** One process of the packaged provider, kept for many sessions, with all that it was asked. */
public final class RunningProvider implements AutoCloseable {

  /** A call. One that failed has no reply, and its status and trailers as text. */
  public record Exchange(Message request, Optional<Message> reply, String ending) {}

  private static RunningProvider shared;

  private final List<Exchange> exchanges = new CopyOnWriteArrayList<>();
  private final StringWriter notes = new StringWriter();
  private final ProviderProcess process;
  private final Host host;

  /** The environment is a manifest's: entries written NAME=value. */
  public RunningProvider(String... environment) {
    Installation installation =
        Manifest.read(Project.manifest())
            .select(Optional.empty())
            .withEnvironment(List.of(environment));
    process = ProviderProcess.start(installation);
    try {
      host =
          new Host(
              ClientInterceptors.intercept(process.channel(), new Recorder()),
              installation,
              process.startupTimeLeft(),
              Optional.empty(),
              new Progress(new PrintWriter(notes), Duration.ofMinutes(1)));
    } catch (RuntimeException failure) {
      process.close();
      throw failure;
    }
  }

  /** The process that the tests share. It ends with their JVM, or when one of them kills it. */
  public static synchronized RunningProvider shared() {
    if (shared != null && !shared.handle().isAlive()) {
      shared.close();
      shared = null;
    }
    if (shared == null) {
      shared = new RunningProvider();
    }
    return shared;
  }

  public Host host() {
    return host;
  }

  /** For calls that are neither checked nor recorded. */
  public Channel channel() {
    return process.channel();
  }

  public ProcessHandle handle() {
    return process.handle();
  }

  public List<Exchange> exchanges() {
    return exchanges;
  }

  /** What the host told its operator beside a command's result. */
  public String notes() {
    return notes.toString();
  }

  public void forget() {
    exchanges.clear();
    notes.getBuffer().setLength(0);
  }

  /** Ends it as a crash does, with no chance to release anything. */
  public void kill() {
    handle().destroyForcibly();
    handle().onExit().join();
  }

  @Override
  public void close() {
    process.close();
  }

  private final class Recorder implements ClientInterceptor {
    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(
        MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
      return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
        private volatile Message request;
        private Message reply;

        @Override
        public void sendMessage(Q message) {
          request = (Message) message;
          super.sendMessage(message);
        }

        @Override
        public void start(Listener<R> listener, Metadata headers) {
          super.start(
              new SimpleForwardingClientCallListener<>(listener) {
                @Override
                public void onMessage(R message) {
                  reply = (Message) message;
                  super.onMessage(message);
                }

                @Override
                public void onClose(Status status, Metadata trailers) {
                  String ending =
                      status + " " + StatusProto.fromStatusAndTrailers(status, trailers);
                  exchanges.add(new Exchange(request, Optional.ofNullable(reply), ending));
                  super.onClose(status, trailers);
                }
              },
              headers);
        }
      };
    }
  }
}
