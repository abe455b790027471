#!/bin/sh
# Runs a podman daemon in the folder $1, with two images of Debian's PostgreSQL.
set -eu
cd "$1"
cat >containers.conf <<END
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
[network]
network_backend = "netavark"
END
export CONTAINERS_CONF="$PWD/containers.conf"
podman="podman --root $PWD/images --runroot $PWD/run --storage-driver vfs"

server=$(ls -d /usr/lib/postgresql/*/bin | tail -1)
mkdir -p root/etc root/tmp
chmod 1777 root/tmp
echo "postgres:x:999:999::/tmp:/bin/sh" >root/etc/passwd
cat >root/start <<END
$server/initdb -D /tmp/data -U test -A trust --no-sync >/dev/null
echo "host all all all trust" >>/tmp/data/pg_hba.conf
echo "create database test" | $server/postgres --single -D /tmp/data postgres
echo "database system is ready to accept connections"
exec $server/postgres -D /tmp/data -h '*' -k /tmp
END
programs="/bin/sh $server/initdb $server/postgres $server/../lib/plpgsql.so $server/../lib/dict_snowball.so"
libraries=$(ldd $programs | grep -o '/[^ :]* (' | cut -d' ' -f1 | sort -u)
tar -chf - $(realpath -s $programs) $libraries /usr/share/postgresql /usr/share/zoneinfo | tar -xf - -C root
for image in 1 2; do
  echo "$image" >root/version
  tar -cf - -C root . | $podman import -q -c 'USER 999' -c 'ENTRYPOINT ["/bin/sh","/start"]' - "localhost/orders:$image"
done

trap '$podman rm -af -t 0; kill $!' TERM
$podman system service --time 0 "unix://$PWD/daemon.sock" &
wait
