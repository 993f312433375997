import pytest
from pydantic import ValidationError

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings, wrong_setting
from goodfellow.wiring.kiosk.devices import device_address, offered_devices, open_device, settings_of_shop


def test_only_the_practice_kiosk_is_offered_until_the_operator_names_others():
    assert offered_devices(Settings()) == ["practice"]


@pytest.mark.parametrize("between", [",", " , ", "\r\n", ";"])
def test_names_are_offered_and_addresses_are_not(monkeypatch, between):
    entries = ["1층 입구 = adb:R58M123", "lobby=browser:http://127.0.0.1:9/?a=1,b=2", "trial=practice:7", ""]
    monkeypatch.setenv("GOODFELLOW_DEVICES", between.join(entries))
    settings = Settings()

    assert offered_devices(settings) == ["practice", "1층 입구", "lobby", "trial"]
    assert device_address("1층 입구", settings) == "adb:R58M123"
    assert device_address("lobby", settings) == "browser:http://127.0.0.1:9/?a=1,b=2"
    with pytest.raises(InputError, match="lobby, trial"):
        open_device("kitchen", None, settings)


def test_each_shop_has_only_its_own_devices_and_webhook(monkeypatch):
    monkeypatch.setenv(
        "GOODFELLOW_DEVICES", "door=adb:1, Seoul / door=cdp:http://pc/a,b, seoul/1층=adb:2, local/bar=adb:3"
    )
    monkeypatch.setenv("GOODFELLOW_STAFF_WEBHOOK_URL", "https://a.example/?x=1,2, seoul = https://b.example/")
    settings = Settings()

    assert [settings_of_shop(shop, settings).devices for shop in ("local", "seoul", "busan")] == [
        {"door": "adb:1", "bar": "adb:3"},
        {"door": "cdp:http://pc/a,b", "1층": "adb:2"},
        {},
    ]
    webhooks = {shop: address.get_secret_value() for shop, address in settings.staff_webhook_url.items()}
    assert webhooks == {"local": "https://a.example/?x=1,2", "seoul": "https://b.example/"}


@pytest.mark.parametrize(
    "listed",
    [
        "adb:R58M123",
        "a=ftp:x",
        "practice=adb",
        "a=adb,a=adb:1",
        "a=adb:1,b=phone",
        "s/adb=adb:1",
        "s/t/a=adb",
        "a=adb,local/a=adb:1",
    ],
)
def test_a_wrong_list_of_devices_is_explained(monkeypatch, listed):
    monkeypatch.setenv("GOODFELLOW_DEVICES", listed)

    with pytest.raises(ValidationError) as refusal:
        Settings()
    assert "GOODFELLOW_DEVICES is wrong" in str(wrong_setting(refusal.value))
