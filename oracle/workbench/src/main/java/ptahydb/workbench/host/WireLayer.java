package ptahydb.workbench.host;

import com.google.protobuf.Message;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import ptahydb.wire.Description;
import ptahydb.workbench.launch.ProviderProcess;

/** Sits next to the channel, so that nothing above it sees an abbreviated message. */
final class WireLayer implements ClientInterceptor {

  private static final int SMALL_MESSAGE_BYTES = 4 << 20;

  private final Trace trace;
  private Abbreviations abbreviations = new Abbreviations(Description.getDefaultInstance());
  private int requestLimit = SMALL_MESSAGE_BYTES;

  WireLayer(Trace trace) {
    this.trace = trace;
  }

  void negotiated(Description description) {
    abbreviations = new Abbreviations(description);
    if (description.getFeaturesList().contains("transport.large-messages")) {
      requestLimit = ProviderProcess.LARGE_MESSAGE_BYTES;
    }
  }

  @Override
  @SuppressWarnings("unchecked") // A rewritten message keeps its type.
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    String name = String.valueOf(method.getBareMethodName());
    return new SimpleForwardingClientCall<Q, R>(
        next.newCall(method, options.withMaxOutboundMessageSize(requestLimit))) {
      @Override
      public void sendMessage(Q request) {
        Message sent = abbreviations.shorten((Message) request);
        trace.request(name, sent);
        super.sendMessage((Q) sent);
      }

      @Override
      public void start(ClientCall.Listener<R> listener, Metadata headers) {
        super.start(
            new SimpleForwardingClientCallListener<R>(listener) {
              @Override
              public void onMessage(R reply) {
                trace.reply(name, (Message) reply);
                super.onMessage((R) abbreviations.expand((Message) reply));
              }

              @Override
              public void onClose(Status status, Metadata trailers) {
                try {
                  if (!status.isOk()) {
                    trace.error(name, status);
                  }
                } finally {
                  super.onClose(status, trailers);
                }
              }
            },
            headers);
      }
    };
  }
}
