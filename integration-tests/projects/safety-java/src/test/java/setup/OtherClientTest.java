package setup;

class OtherClientTest extends ClientTest {}
