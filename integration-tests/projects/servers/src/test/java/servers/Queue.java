package servers;

import javax.jms.Connection;
import javax.jms.JMSException;
import javax.jms.Session;
import javax.jms.TextMessage;
import org.apache.activemq.ActiveMQConnectionFactory;

/** An ActiveMQ without a socket, which its first connection starts and keeps alive. */
final class Queue {
  private Queue() {}

  static void put(String word) throws JMSException {
    Session session = session();
    session.createProducer(session.createQueue("words")).send(session.createTextMessage(word));
  }

  static String take() throws JMSException {
    Session session = session();
    TextMessage message =
        (TextMessage) session.createConsumer(session.createQueue("words")).receive(2000);
    return message == null ? null : message.getText();
  }

  private static Session session() throws JMSException {
    String url = "vm://words?broker.persistent=false&broker.useJmx=false";
    Connection connection = new ActiveMQConnectionFactory(url).createConnection();
    connection.start();
    return connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
  }
}
