package lost;

class Hidden {}
