//! The two native methods of `dev.tsr.bridge.jni.Engine`.
//!
//! Requests and answers cross as UTF-8 bytes, since JNI's strings use an encoding of their own.
//! A panic must not unwind into the JVM: that would abort the user's build.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jni::errors::{Error, ThrowRuntimeExAndDefault};
use jni::objects::{JByteArray, JClass};
use jni::strings::JNIString;
use jni::sys::jint;
use jni::{EnvUnowned, jni_str};
use tsr_engine::request;

/// The handshake. Its signature never changes, so any jar can ask any library.
#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_tsr_bridge_jni_Engine_protocolVersion(
    _env: EnvUnowned,
    _class: JClass,
) -> jint {
    request::PROTOCOL_VERSION as jint
}

/// Answers one JSON request, or throws an `EngineException`.
#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_tsr_bridge_jni_Engine_execute<'call>(
    mut env: EnvUnowned<'call>,
    _class: JClass<'call>,
    json: JByteArray<'call>,
) -> JByteArray<'call> {
    env.with_env(|env| -> Result<_, Error> {
        let json = env.convert_byte_array(&json)?;
        match without_unwinding(|| request::execute(&json)) {
            Ok(answer) => env.byte_array_from_slice(&answer),
            Err(message) => {
                let class = jni_str!("dev/tsr/bridge/jni/EngineException");
                env.throw_new(class, JNIString::from(message))?;
                Err(Error::JavaException)
            }
        }
    })
    .resolve::<ThrowRuntimeExAndDefault>()
}

fn without_unwinding<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = (panic.downcast_ref::<String>().map(String::as_str))
            .or_else(|| panic.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        Err(format!(
            "the engine panicked: {cause}. This is a bug in tsr, so please report it; \
             set tsr.skip=true to build without tsr meanwhile"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::without_unwinding;

    #[test]
    fn answers_and_errors_pass_unchanged() {
        assert_eq!(without_unwinding(|| Ok(7)), Ok(7));
        assert_eq!(without_unwinding::<()>(|| Err("no".into())), Err("no".into()));
    }

    #[test]
    fn a_panic_becomes_an_error_that_holds_its_message() {
        let row = std::hint::black_box(3);
        let literal = without_unwinding::<()>(|| panic!("no rows")).unwrap_err();
        let formatted = without_unwinding::<()>(|| panic!("no row {row}")).unwrap_err();
        assert!(literal.starts_with("the engine panicked: no rows."), "{literal}");
        assert!(formatted.starts_with("the engine panicked: no row 3."), "{formatted}");
    }

    #[test]
    fn a_panic_without_a_message_becomes_an_error_too() {
        let error = without_unwinding::<()>(|| std::panic::panic_any(7)).unwrap_err();
        assert!(error.contains("no message"), "{error}");
    }
}
