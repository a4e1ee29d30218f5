package ptahydb.workbench.launch;

import com.google.protobuf.ByteString;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.workbench.Failure;

/** The first line a go-plugin server prints: where it listens, and its certificate in DER. */
public record Handshake(InetSocketAddress address, ByteString certificate) {

  // go-plugin decodes the certificate without padding, so a padded one is no handshake.
  private static final Pattern LINE =
      Pattern.compile(
          "1\\|1\\|tcp\\|(127\\.0\\.0\\.1):([1-5]?\\d{1,4}|6[0-5]\\d{3})\\|grpc\\|([A-Za-z0-9+/]{51,})");

  public static Handshake parse(String line) {
    Matcher parts = LINE.matcher(line.strip());
    try {
      if (parts.matches()) {
        return new Handshake(
            new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2))),
            ByteString.copyFrom(Base64.getDecoder().decode(parts.group(3))));
      }
    } catch (IllegalArgumentException e) {
      throw new Failure(e, "the provider's handshake has a bad port or certificate");
    }
    throw new Failure(
        "the provider's first line is not 1|1|tcp|127.0.0.1:PORT|grpc|CERTIFICATE: %.200s", line);
  }
}
