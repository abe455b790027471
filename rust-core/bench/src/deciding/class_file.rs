//! Writes class files of a usual size, since compiling 100,000 would take minutes.

pub const DESCRIPTOR: &str = "(Ljava/lang/String;)Ljava/lang/String;";
/// How often a method repeats its constant and its call. That makes classes of some 4 KiB.
const STATEMENTS: usize = 6;

pub struct Method {
    pub name: String,
    /// The class and the method that it calls.
    pub calls: (String, String),
    pub constant: String,
}

#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    count: u16,
}

impl Pool {
    fn add(&mut self, tag: u8, parts: &[&[u8]]) -> [u8; 2] {
        self.bytes.push(tag);
        self.bytes.extend(parts.concat());
        self.count += 1;
        self.count.to_be_bytes()
    }

    fn text(&mut self, text: &str) -> [u8; 2] {
        self.add(1, &[&(text.len() as u16).to_be_bytes(), text.as_bytes()])
    }

    fn class(&mut self, name: &str) -> [u8; 2] {
        let name = self.text(name);
        self.add(7, &[&name])
    }
}

pub fn class_file(name: &str, methods: &[Method]) -> Vec<u8> {
    let mut pool = Pool::default();
    let (this, parent) = (pool.class(name), pool.class("java/lang/Object"));
    let (code_name, descriptor) = (pool.text("Code"), pool.text(DESCRIPTOR));
    let mut table = Vec::new();
    for method in methods {
        let (owner, callee) = (pool.class(&method.calls.0), pool.text(&method.calls.1));
        let signature = pool.add(12, &[&callee, &descriptor]);
        let call = pool.add(10, &[&owner, &signature]);
        let mut code = Vec::new();
        for statement in 0..STATEMENTS {
            let text = pool.text(&format!("{}, statement {statement}", method.constant));
            let constant = pool.add(8, &[&text]);
            // ldc_w, invokestatic, astore_0
            code.extend([&[0x13][..], &constant, &[0xb8], &call, &[0x4b]].concat());
        }
        // aload_0, areturn
        code.extend([0x2a, 0xb0]);
        let body = [&[0, 1, 0, 1][..], &(code.len() as u32).to_be_bytes(), &code, &[0; 4]].concat();
        let (name, length) = (pool.text(&method.name), (body.len() as u32).to_be_bytes());
        table.extend(
            [&[0, 9][..], &name, &descriptor, &[0, 1], &code_name, &length, &body].concat(),
        );
    }
    let (constants, count) = ((pool.count + 1).to_be_bytes(), (methods.len() as u16).to_be_bytes());
    let head = [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 52];
    [
        &head[..],
        &constants,
        &pool.bytes,
        &[0, 0x21],
        &this,
        &parent,
        &[0; 4],
        &count,
        &table,
        &[0; 2],
    ]
    .concat()
}
