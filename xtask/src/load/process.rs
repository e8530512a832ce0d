//! The server under test, as a child process with a folder of its own.

use std::{
    fs::{self, File},
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use fourfive_study::Template;
use tempfile::TempDir;

use super::timetable::PATIENCE;

pub(super) struct ServerProcess {
    child: Child,
    command: Command,
    address: SocketAddr,
    /// The highest of the lives before this one.
    earlier_peak_mb: Option<u64>,
    folder: TempDir,
}

impl ServerProcess {
    pub(super) fn start(program: &Path, study: &str) -> Result<Self> {
        // Not in the system's temporary folder, which may be memory, where a sync costs nothing.
        let folder = tempfile::tempdir_in(program.parent().unwrap_or(Path::new(".")))
            .with_context(|| format!("cannot make a folder beside {}", program.display()))?;
        let path = |name| folder.path().join(name);
        fs::write(path("study.toml"), study)?;
        // Below the ports that clients are given, so that none takes it while the server is down.
        let address = (20_000..30_000)
            .find_map(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok())
            .context("no port is free")?
            .local_addr()?;
        let mut command = Command::new(program);
        command.arg("serve").arg(path("study.toml"));
        command.arg("--data").arg(path("data"));
        command.args(["--listen", &address.to_string()]);
        command.stdout(Stdio::null());
        command.stderr(File::create(path("server.log"))?);
        let child = command.spawn();
        let mut process = Self {
            child: child.with_context(|| format!("cannot run {}", program.display()))?,
            command,
            address,
            earlier_peak_mb: None,
            folder,
        };
        process.await_listening()?;
        Ok(process)
    }

    pub(super) const fn address(&self) -> SocketAddr {
        self.address
    }

    /// On Unix this is SIGKILL.
    pub(super) fn kill_and_restart(&mut self, lose_the_wal: bool) -> Result<()> {
        self.ensure_running()?;
        self.earlier_peak_mb = self.peak_mb();
        self.child.kill()?;
        self.child.wait()?;
        if lose_the_wal {
            fs::remove_file(self.path("data/server.sqlite-wal"))?;
        }
        self.child = self.command.spawn()?;
        self.await_listening()
    }

    /// The most resident memory in any of its lives.
    pub(super) fn peak_mb(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kib.parse::<u64>().ok()? * 1024 / 1_000_000).max(self.earlier_peak_mb)
    }

    /// User and system time in this life.
    pub(super) fn cpu_time(&self) -> Option<Duration> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).ok()?;
        let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        let hundredths: Option<u64> = fields.map(|field| field.parse::<u64>().ok()).sum();
        Some(Duration::from_millis(hundredths? * 10))
    }

    /// Gets the study's data as the researcher does.
    pub(super) fn download(&self) -> Result<PathBuf> {
        let token = fs::read_to_string(self.path("data/admin-token"))?;
        let (address, study) = (self.address, Template::PYTRIS.name);
        let request = ureq::get(format!("http://{address}/admin/data?study={study}"));
        let request = request.header("Authorization", format!("Bearer {}", token.trim()));
        let response = request.config().proxy(None).build().call();
        let mut body = response.context("cannot download the data")?.into_body();
        let zip = self.path("download.zip");
        io::copy(&mut body.as_reader(), &mut File::create(&zip)?)?;
        Ok(zip)
    }

    /// The last line of `fourfive verify`.
    pub(super) fn verify(&self, zip: &Path) -> Result<String> {
        let mut command = Command::new(self.command.get_program());
        let output = command.arg("verify").arg(zip).output()?;
        let [out, err] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        ensure!(output.status.success(), "the logs do not verify:\n{err}");
        Ok(out.lines().last().unwrap_or_default().to_owned())
    }

    fn await_listening(&mut self) -> Result<()> {
        let start = Instant::now();
        while TcpStream::connect(self.address).is_err() {
            self.ensure_running()?;
            ensure!(start.elapsed() < PATIENCE, "the server does not listen");
            sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    fn ensure_running(&mut self) -> Result<()> {
        ensure!(
            self.child.try_wait()?.is_none(),
            "the server stopped by itself:\n{}",
            fs::read_to_string(self.path("server.log"))?
        );
        Ok(())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
